import { type Loop, type SparseRows, transpose } from "./loop.js";

/** The relative distance at which the bounds on each value count as having met. */
const TOLERANCE = 2e-13;
/** What rounding may do to the ratio of two sums. */
const ROUNDING = 2e-16;

/**
 * Solves a loop by adding up what happens in ever more steps (Gauss–Seidel sweeps), for when elimination would
 * fill in too much. Stopping when the sum barely changes would be wrong for a slow loop. Instead, two blocks of
 * sweeps are compared. If each state's second block is between `least` and `most` times its first, then so is
 * every later block of the one before it, and two geometric series bound all that is still to come.
 */
export class GaussSeidel {
  readonly solution: Float64Array;
  isDone = false;
  /** Whether the last block added less than half of what the one before it did. */
  isFading = false;
  private readonly rows: SparseRows;
  private readonly leaving: Float64Array;
  /** What the last sweep added to each state. */
  private readonly increment: Float64Array;
  private sweepsPerBlock = 4;

  /** `vector` is as for `Elimination`'s `solveValues`, or if `isForVisits`, its `solveVisits`. */
  constructor(
    loop: Loop,
    vector: Float64Array,
    private readonly isForVisits: boolean,
  ) {
    const { size, starts, entries, exits } = loop;
    this.rows = isForVisits ? transpose(loop) : loop;
    this.leaving = exits.slice(0, size);
    for (let i = 0; i < size; i++) for (let at = starts[i]; at < starts[i + 1]; at++) this.leaving[i] += entries[at];
    this.increment = new Float64Array(size);
    this.solution = new Float64Array(size);
    this.sweep(this.solution, vector);
  }

  /** Compares two more blocks. Gives the multiplications that it took. */
  advance(): number {
    const { size, starts } = this.rows;
    const work = 2 * this.sweepsPerBlock * (starts[size] + 5 * size);
    const [first, second] = [this.block(), this.block()];
    this.isFading = sumOf(second) < sumOf(first) / 2;
    this.isDone = this.finish(first, second);
    this.sweepsPerBlock = Math.ceil(1.1 * this.sweepsPerBlock);
    return work;
  }

  private block(): Float64Array {
    const sum = new Float64Array(this.rows.size);
    for (let sweeps = 0; sweeps < this.sweepsPerBlock; sweeps++) this.sweep(sum);
    for (let i = 0; i < sum.length; i++) this.solution[i] += sum[i];
    return sum;
  }

  private sweep(sum: Float64Array, source?: Float64Array): void {
    const { increment, leaving } = this;
    const { size, starts, columns, entries } = this.rows;
    for (let step = 0; step < size; step++) {
      // Members are numbered so that most moves lead to lower numbers.
      const i = this.isForVisits ? size - 1 - step : step;
      let total = source === undefined ? 0 : source[i];
      let at = starts[i];
      const end = starts[i + 1];
      // Four at a time, as in elimination.
      for (; at + 3 < end; at += 4) {
        const first = entries[at] * increment[columns[at]] + entries[at + 1] * increment[columns[at + 1]];
        total += first + (entries[at + 2] * increment[columns[at + 2]] + entries[at + 3] * increment[columns[at + 3]]);
      }
      for (; at < end; at++) total += entries[at] * increment[columns[at]];
      increment[i] = total / leaving[i];
      sum[i] += increment[i];
    }
  }

  /** If the bounds have met, adds all that is to come. */
  private finish(first: Float64Array, second: Float64Array): boolean {
    const { solution } = this;
    let least = 1;
    let most = 0;
    for (let i = 0; i < second.length; i++) {
      if (first[i] === 0 && second[i] === 0) continue;
      least = Math.min(least, second[i] / first[i]);
      most = Math.max(most, second[i] / first[i] + ROUNDING);
    }
    if (most === 0) return true;
    if (!(most < 1)) return false;
    const [low, high] = [least / (1 - least), most / (1 - most)];
    if (second.some((last, i) => last * (high - low) > TOLERANCE * (solution[i] + last * low))) return false;
    for (let i = 0; i < second.length; i++) solution[i] += (second[i] * (low + high)) / 2;
    return true;
  }
}

function sumOf(numbers: Float64Array): number {
  let sum = 0;
  for (let i = 0; i < numbers.length; i++) sum += numbers[i];
  return sum;
}
