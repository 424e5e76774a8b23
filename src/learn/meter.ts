/** The effort that takes about a second. */
export const SECOND = 1e9;

/**
 * Counts work, so that a budget ends at the same point on every machine. The unit is one multiplication in a loop,
 * about a nanosecond, and the other prices were measured against it.
 */
export class Meter {
  effort = 0;

  multiply(count: number): void {
    this.effort += count;
  }

  /** Values of a fight that are read, saved or put back. */
  visit(count: number): void {
    this.effort += 20 * count;
  }

  /** A call of the game's own code. */
  step(): void {
    this.effort += 120;
  }

  /** A draw among some results that have weights. */
  draw(weights: number): void {
    this.effort += 80 + 10 * weights;
  }
}
