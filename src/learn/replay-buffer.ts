import type { Random } from "../dice/steering.js";

/** A position, and what it turned out to be worth. */
export interface Example {
  /** Where each row that the position weighs starts among the weights, and by how much it is weighed, in turn. */
  readonly terms: readonly number[];
  readonly worth: number;
}

/** The latest examples. Older ones tell of worse play. */
export class ReplayBuffer {
  private readonly examples: Example[] = [];
  private terms = 0;

  /** `draws` counts those of earlier practice too. */
  constructor(private draws: number) {}

  /** How many rows an example weighs. */
  get meanRows(): number {
    return this.terms / 2 / this.examples.length;
  }

  add(example: Example): void {
    this.examples.push(example);
    this.terms += example.terms.length;
    const most = FEWEST + this.draws * KEPT_PER_DRAW;
    if (this.examples.length > most || this.terms > MOST_TERMS) this.forgetOldest();
  }

  any(random: Random): Example {
    this.draws++;
    return this.examples[Math.floor(random() * this.examples.length)];
  }

  private forgetOldest(): void {
    for (const { terms } of this.examples.splice(0, this.examples.length / 10)) this.terms -= terms.length;
  }
}

const FEWEST = 2000;
/** The more often examples are gone over, the more are needed, or the network learns them by heart. */
const KEPT_PER_DRAW = 0.03;
/** 64 MB. */
const MOST_TERMS = 8_000_000;
