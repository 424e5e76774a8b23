// Moves made at once, where the best play is a mix. Try: fairfight play goofspiel.ts --hints
// A prize card is turned up, and each side bids a card in secret. The higher bid takes the prize's points.
import { Deck, defineGame, type Fight, rule, type SimultaneousTurn } from "fairfight";

class Goofspiel implements Fight {
  hand: number[];
  rivalsHand: number[];
  prizes: Deck<number>;
  /** The prize on the table, or 0 between rounds. */
  prize = 0;
  /** Your points less the rival's. Two scores would make more positions, and decide nothing more. */
  lead = 0;

  constructor(cards: number) {
    this.hand = Array.from({ length: cards }, (_, index) => index + 1);
    this.rivalsHand = [...this.hand];
    this.prizes = new Deck(this.hand);
  }

  choices(): number[] {
    return this.prize === 0 ? [] : this.hand;
  }

  rivalChoices(): number[] {
    return this.prize === 0 ? [] : this.rivalsHand;
  }

  step({ dice, choice, rivalChoice, say }: SimultaneousTurn<number>): void {
    if (this.prize === 0) {
      this.prize = this.prizes.draw(dice);
      say?.(`The prize is ${this.prize}.`);
      return;
    }
    this.hand = this.hand.filter((card) => card !== choice);
    this.rivalsHand = this.rivalsHand.filter((card) => card !== rivalChoice);
    this.lead += this.prize * Math.sign(choice - rivalChoice);
    if (choice > rivalChoice) say?.(`Your ${choice} beats ${rivalChoice}, and takes ${this.prize}.`, { tone: "good" });
    else if (choice < rivalChoice)
      say?.(`The rival's ${rivalChoice} beats ${choice}, and takes ${this.prize}.`, { tone: "bad" });
    else say?.("The bids are equal, and nobody scores.");
    if (this.hand.length === 0) say?.(`You finish ${standing(this.lead)}.`);
    this.prize = 0;
  }

  outcome(): "win" | "lose" | "draw" | undefined {
    if (this.hand.length > 0) return undefined;
    return this.lead > 0 ? "win" : this.lead < 0 ? "lose" : "draw";
  }
}

function standing(lead: number): string {
  return lead === 0 ? "level" : `${Math.abs(lead)} ${lead > 0 ? "ahead" : "behind"}`;
}

export default defineGame({
  name: "goofspiel",
  about: "Bid a card for each prize, in secret. The higher bid takes its points, and each card is bid only once.",
  rules: { cards: rule.integer(5, { min: 1, max: 13, about: "Cards in each hand, and prizes" }) },
  outcomes: ["win", "lose", "draw"],
  start: (rules) => new Goofspiel(rules.cards),
  showTable: (fight) => ({
    prize: fight.prize,
    "prizes to come": fight.prizes,
    "your cards": fight.hand,
    "rival's cards": fight.rivalsHand,
    "you are": standing(fight.lead),
  }),
  strategies: { "match-the-prize": (fight) => fight.prize },
});
