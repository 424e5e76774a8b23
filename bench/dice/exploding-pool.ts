// A loop with no last roll. Fifteen d6 score on a 5 or a 6, and each 6 earns another die.
import { defineGame, type Fight, type Turn } from "fairfight";

class Pool implements Fight {
  score: number | undefined = undefined;

  step({ dice }: Turn): void {
    let score = 0;
    for (let unrolled = 15; unrolled > 0; ) {
      const face = dice.roll("d6");
      if (face >= 5) score++;
      if (face < 6) unrolled--;
    }
    this.score = score;
  }

  outcome(): "success" | "failure" | undefined {
    if (this.score === undefined) return undefined;
    return this.score >= 6 ? "success" : "failure";
  }

  measures(): Record<string, number> {
    return { score: this.score ?? 0 };
  }
}

export default defineGame({ name: "exploding-pool", outcomes: ["success", "failure"], start: () => new Pool() });
