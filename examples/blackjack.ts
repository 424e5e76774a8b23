// Blackjack with one deck: hit, stand or double, with no splitting. The dealer stands on every 17 and takes a
// second card last. A natural pays 3 to 2. Perfect play loses 0.42 cents of each dollar.
import { Deck, type Dice, defineGame, type Fight, rule, type Turn } from "fairfight";

const ACE = 1;

class Blackjack implements Fight {
  deck = new Deck<number>({ [ACE]: 4, 2: 4, 3: 4, 4: 4, 5: 4, 6: 4, 7: 4, 8: 4, 9: 4, 10: 16 });
  player: Deck<number>;
  dealer: Deck<number>;
  won: number | undefined = undefined;

  constructor(
    readonly dealerStands: number,
    dice: Dice,
  ) {
    this.player = this.deck.deal(dice, 2);
    this.dealer = this.deck.deal(dice, 1);
  }

  choices(): string[] {
    return this.player.size === 2 ? ["hit", "stand", "double"] : ["hit", "stand"];
  }

  step({ dice, choice, say }: Turn): void {
    const bet = choice === "double" ? 2 : 1;
    if (choice !== "stand") {
      const card = this.deck.draw(dice);
      this.player.add(card);
      say?.(`You draw the ${face(card)}, and have ${total(this.player)}.`);
    }
    if (total(this.player) > 21) this.won = -bet;
    else if (choice !== "hit") {
      while (total(this.dealer) < this.dealerStands) this.dealer.add(this.deck.draw(dice));
      say?.(`The dealer has ${describe(this.dealer)}, against your ${total(this.player)}.`);
      this.won = bet * payout(this.player, this.dealer);
    }
    if (this.won === undefined) return;
    if (this.won > 0) say?.(`You win $${this.won.toFixed(2)}.`, { tone: "good" });
    else if (this.won < 0) say?.(`You lose $${(-this.won).toFixed(2)}.`, { tone: "bad" });
    else say?.("It is a push: you keep your bet.");
  }

  outcome(): "win" | "push" | "lose" | undefined {
    if (this.won === undefined) return undefined;
    return this.won > 0 ? "win" : this.won < 0 ? "lose" : "push";
  }

  measures(): Record<string, number> {
    return { won: this.won ?? 0 };
  }
}

/** One ace counts 11 if the hand can take it. */
function total(hand: Deck<number>): number {
  let sum = 0;
  for (const card of hand) sum += card;
  return sum <= 11 && hand.count(ACE) > 0 ? sum + 10 : sum;
}

function face(card: number): string {
  return card === ACE ? "ace" : String(card);
}

function describe(hand: Deck<number>): string {
  return `${[...hand].map(face).join(" + ")} = ${total(hand)}`;
}

function isNatural(hand: Deck<number>): boolean {
  return hand.size === 2 && total(hand) === 21;
}

function payout(player: Deck<number>, dealer: Deck<number>): number {
  if (isNatural(player)) return isNatural(dealer) ? 0 : 1.5;
  if (isNatural(dealer)) return -1;
  return total(dealer) > 21 ? 1 : Math.sign(total(player) - total(dealer));
}

export default defineGame({
  name: "blackjack",
  about: "Get nearer to 21 than the dealer, without going over. To double is to take one last card, for twice the bet.",
  rules: { dealerStands: rule.integer(17, { min: 2, max: 21, about: "The total at which the dealer stops" }) },
  outcomes: ["win", "push", "lose"],
  goal: { maximize: "won" },
  playAgain: "Another hand?",
  start: (rules, dice) => new Blackjack(rules.dealerStands, dice),
  showTable: ({ player, dealer }) => ({ "your hand": describe(player), "dealer shows": [...dealer].map(face) }),
});
