// Decisions for one player, with a measure as the goal.
// Roll five dice, keep at least one and reroll the rest, until all are kept. A three scores nothing. Low is good.
import { defineGame, type Fight, rule, type Turn } from "fairfight";

const POINTS = [1, 2, 0, 4, 5, 6];

class Threes implements Fight {
  /** The points on the dice that lie on the table, lowest first. */
  rolled: number[] = [];
  score = 0;

  constructor(public diceLeft: number) {}

  /** How many dice to keep. It never pays to keep one while rerolling a lower one. */
  choices(): number[] {
    return this.rolled.map((_, index) => index + 1);
  }

  step({ dice, choice: kept = 0, say }: Turn<number | undefined>): void {
    for (const points of this.rolled.slice(0, kept)) this.score += points;
    this.diceLeft -= kept;
    this.rolled = dice.pool(this.diceLeft, POINTS).reverse();
    if (this.diceLeft > 0) say?.(`You roll ${this.rolled.map(faceOf).join(", ")}.`);
    else say?.(`You finish with ${this.score}.`, { tone: "title" });
  }

  outcome(): "done" | undefined {
    return this.diceLeft === 0 ? "done" : undefined;
  }

  measures(): { score: number } {
    return { score: this.score };
  }
}

function faceOf(points: number): number {
  return POINTS.indexOf(points) + 1;
}

function describe(kept: number[]): string {
  return `${kept.map(faceOf).join(", ")} (+${kept.reduce((sum, points) => sum + points)})`;
}

export default defineGame({
  name: "threes",
  about: "Keep at least one die and reroll the rest, until all are kept. A three scores nothing, and low is good.",
  rules: { dice: rule.integer(5, { min: 1, max: 8 }) },
  outcomes: ["done"],
  goal: { minimize: "score" },
  start: (rules) => new Threes(rules.dice),
  showTable: ({ rolled, score }) => ({
    score,
    ...Object.fromEntries(rolled.map((_, last) => [`keep ${last + 1}`, describe(rolled.slice(0, last + 1))])),
  }),
  strategies: { "keep-one": () => 1, "keep-all": (fight) => fight.diceLeft },
});
