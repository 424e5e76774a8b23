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
    if (choice !== "stand") this.player.add(this.deck.draw(dice));
    if (total(this.player) > 21) this.won = -bet;
    else if (choice !== "hit") {
      while (total(this.dealer) < this.dealerStands) this.dealer.add(this.deck.draw(dice));
      this.won = bet * payout(this.player, this.dealer);
    }
    say?.(this.status());
    if (this.won !== undefined) say?.(this.won === 0 ? "You push." : `You ${this.outcome()} ${Math.abs(this.won)}.`);
  }

  status(): string {
    return `You have ${this.player} (${total(this.player)}). The dealer has ${this.dealer} (${total(this.dealer)}).`;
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
  rules: { dealerStands: rule.integer(17, { min: 2, max: 21, about: "The total at which the dealer stops" }) },
  outcomes: ["win", "push", "lose"],
  goal: { maximize: "won" },
  playAgain: "Another hand?",
  start: (rules, dice) => new Blackjack(rules.dealerStands, dice),
});
