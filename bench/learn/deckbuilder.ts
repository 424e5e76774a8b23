// A duelist against a warden who grows stronger. Random play hardly ever wins.
import { Deck, defineGame, type Fight, rule, type Turn } from "fairfight";

interface Card {
  cost: number;
  damage?: number;
  guard?: number;
  draws?: number;
  /** Rounds for which the warden takes half as much again. */
  exposes?: number;
}

const CARDS: Record<string, Card> = {
  cut: { cost: 1, damage: 5 },
  parry: { cost: 1, guard: 5 },
  feint: { cost: 2, damage: 6, exposes: 2 },
  lunge: { cost: 1, damage: 7, draws: 1 },
  sidestep: { cost: 1, guard: 7, draws: 1 },
};
const BLOWS = [13, 0, 10];

class Duel implements Fight {
  duelist = 22;
  round = 0;
  energy = 0;
  guard = 0;
  exposed = 0;
  isDealt = false;
  pack = new Deck({ cut: 5, parry: 4, feint: 1, lunge: 1, sidestep: 1 });
  hand = new Deck();
  spent = new Deck();

  constructor(public warden: number) {}

  choices(): string[] {
    if (!this.isDealt) return [];
    return [...new Set(this.hand)].filter((name) => CARDS[name].cost <= this.energy).concat("rest");
  }

  step({ dice, choice }: Turn<string>): void {
    if (!this.isDealt) {
      this.isDealt = true;
      this.energy = 3;
      this.draw(dice, 5);
    } else if (choice === "rest") this.endRound();
    else {
      const { cost, damage = 0, guard = 0, draws = 0, exposes = 0 } = CARDS[this.hand.remove(choice)];
      this.energy -= cost;
      this.warden -= this.exposed > 0 ? Math.floor(1.5 * damage) : damage;
      this.guard += guard;
      this.exposed += exposes;
      this.draw(dice, draws);
      this.spent.add(choice);
    }
  }

  outcome(): "win" | "lose" | undefined {
    return this.warden <= 0 ? "win" : this.duelist <= 0 ? "lose" : undefined;
  }

  private endRound(): void {
    const blow = BLOWS[this.round % BLOWS.length];
    if (blow > 0) this.duelist -= Math.max(0, blow + this.round - this.guard);
    this.round++;
    this.exposed = Math.max(0, this.exposed - 1);
    this.energy = this.guard = 0;
    this.spent.add(...this.hand);
    this.hand = new Deck();
    this.isDealt = false;
  }

  private draw(dice: Turn["dice"], count: number): void {
    for (let drawn = 0; drawn < count; drawn++) {
      if (this.pack.size === 0) [this.pack, this.spent] = [this.spent, this.pack];
      this.hand.add(this.pack.draw(dice));
    }
  }
}

export default defineGame({
  name: "deckbuilder",
  rules: { warden: rule.integer(72, { min: 1 }) },
  outcomes: ["win", "lose"],
  start: (rules) => new Duel(rules.warden),
});
