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

  /** `given` counts the examples of earlier practice too. */
  constructor(private given: number) {}

  add(example: Example): void {
    this.examples.push(example);
    this.given++;
    this.terms += example.terms.length;
    const most = FEWEST + this.given * SHARE_KEPT;
    if (this.examples.length > most || this.terms > MOST_TERMS) this.forgetOldest();
  }

  any(random: Random): Example {
    return this.examples[Math.floor(random() * this.examples.length)];
  }

  private forgetOldest(): void {
    for (const { terms } of this.examples.splice(0, this.examples.length / 10)) this.terms -= terms.length;
  }
}

const FEWEST = 2000;
const SHARE_KEPT = 0.12;
/** 64 MB. */
const MOST_TERMS = 8_000_000;
