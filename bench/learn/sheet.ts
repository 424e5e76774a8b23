// Five dice, two rerolls of any of them, and a sheet of boxes that are each filled once. A turn has some thirty choices.
import { type Dice, defineGame, type Fight, type Turn } from "fairfight";

const FACES = [1, 2, 3, 4, 5, 6];

/** Each is given how many dice show each face. */
const BOXES: Record<string, (counts: number[]) => number> = {
  ...Object.fromEntries(FACES.map((face) => [`${face}s`, (counts: number[]) => face * counts[face - 1]])),
  pairs: (counts) => (counts.filter((count) => count >= 2).length === 2 ? 20 : 0),
  four: (counts) => (Math.max(...counts) >= 4 ? 35 : 0),
  unlike: (counts) => (Math.max(...counts) === 1 ? 30 : 0),
  odd: (counts) => (counts[0] + counts[2] + counts[4] === 5 ? 25 : 0),
};

class Sheet implements Fight {
  empty = Object.keys(BOXES);
  hand: number[];
  rerolls = 2;
  score = 0;

  constructor(dice: Dice) {
    this.hand = dice.pool(5, 6);
  }

  choices(): string[] {
    if (this.rerolls === 0) return this.empty;
    const holds = this.hand.reduce((some, face) => some.flatMap((held) => [held, held + face]), [""]);
    return [...this.empty, ...new Set(holds.filter(({ length }) => length < 5).map((held) => `hold ${held}`))];
  }

  step({ dice, choice }: Turn<string>): void {
    const isBox = Object.hasOwn(BOXES, choice);
    if (isBox) {
      this.score += BOXES[choice](FACES.map((face) => this.hand.filter((die) => die === face).length));
      this.empty = this.empty.filter((box) => box !== choice);
    }
    const held = isBox ? [] : [...choice.slice("hold ".length)].map(Number);
    this.hand = [...held, ...dice.pool(5 - held.length, 6)].sort((a, b) => b - a);
    this.rerolls = isBox ? 2 : this.rerolls - 1;
  }

  outcome(): "done" | undefined {
    return this.empty.length === 0 ? "done" : undefined;
  }

  measures(): { score: number } {
    return { score: this.score };
  }
}

export default defineGame({
  name: "sheet",
  outcomes: ["done"],
  goal: { maximize: "score" },
  start: (_rules, dice) => new Sheet(dice),
});
