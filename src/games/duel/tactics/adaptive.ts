import { type ByHeight, EQUAL_CHANCES, type Height, noCounts, shares, total } from "../heights.js";
import type { Tactic } from "./tactic.js";

/** Guards equally while it warms up, and then in proportion to the attacks it has seen. It is blind to their order. */
export class Adaptive implements Tactic {
  private readonly warmUp: number;
  private readonly seen = noCounts();

  constructor(warmUp: number) {
    this.warmUp = warmUp;
  }

  probabilities(): Readonly<ByHeight> {
    return total(this.seen) < this.warmUp ? EQUAL_CHANCES : shares(this.seen);
  }

  learn(attack: Height): void {
    this.seen[attack]++;
  }

  remark(): string | undefined {
    if (total(this.seen) !== this.warmUp) return undefined;
    return `The defender has seen ${this.warmUp} ${this.warmUp === 1 ? "attack" : "attacks"} and starts to adapt.`;
  }
}
