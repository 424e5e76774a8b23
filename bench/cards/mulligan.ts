// Keep a hand or deal a new one, and then draw twice. The combo needs a mine, a smith and a dragon.
import { Deck, type Dice, defineGame, type Fight, rule, type Turn } from "fairfight";

const NEEDED = { mine: 9, smith: 6, dragon: 4 };
const OTHERS = ["archer", "bard", "cook", "druid", "envoy", "friar", "guard", "herald", "jester", "knight", "lancer"];
const CARDS = { ...NEEDED, ...Object.fromEntries(OTHERS.map((name) => [name, 4])) };

class Opening implements Fight {
  pile = new Deck(CARDS);
  hand: Deck;
  hasRedealt = false;
  draws = 0;

  constructor(
    readonly handSize: number,
    dice: Dice,
  ) {
    this.hand = this.pile.deal(dice, handSize);
  }

  choices(): string[] {
    return this.draws === 0 && !this.hasRedealt ? ["keep", "redeal"] : [];
  }

  step({ dice, choice }: Turn): void {
    if (choice === "redeal") {
      this.hasRedealt = true;
      this.pile.add(...this.hand);
      this.hand = this.pile.deal(dice, this.handSize);
    } else {
      this.hand.add(this.pile.draw(dice));
      this.draws++;
    }
  }

  outcome(): "combo" | "miss" | undefined {
    if (this.draws < 2) return undefined;
    return Object.keys(NEEDED).every((card) => this.hand.count(card) > 0) ? "combo" : "miss";
  }
}

export default defineGame({
  name: "mulligan",
  rules: { handSize: rule.integer(7, { min: 1, max: 20 }) },
  outcomes: ["combo", "miss"],
  start: (rules, dice) => new Opening(rules.handSize, dice),
});
