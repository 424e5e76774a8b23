import { LIMITS } from "../base/limits.js";
import type { Steer } from "../dice/replay-dice.js";
import { Script } from "../dice/script.js";
import { tooManyDraws } from "../dice/seeded-dice.js";
import { branchAt, type Random } from "../dice/steering.js";
import type { Meter } from "./meter.js";

/**
 * Steers the learner's dice. They fall at random, or else they fan out: a move is then made again for each of several
 * paths, whose weights add up to 1. A likely path forks into every result of a draw, so a move with few results is
 * weighed exactly. An unlikely one takes a stratified sample, the same for every choice that is compared.
 */
export class FanOut {
  /** That of the path so far. */
  weight = 1;
  /** The path has left out some result of a draw. */
  isSampled = false;
  /** Sums up what has been asked of the dice. */
  checksum = 0;
  /** About how many paths to take. It is 0 while the dice fall at random. */
  private breadth = 0;
  private path = 0;
  private pathsPlanned = 0;
  private depth = 0;
  /** The first draws of this path. Each forks into its results, or into fewer strata of equal chance. */
  private readonly forks = new Script();
  /** For each depth, where its samples start. */
  private readonly shifts: number[] = [];
  private shiftsDrawn = 0;

  constructor(
    public random: Random,
    private readonly meter: Meter,
  ) {}

  /** Whether the last path met any chance. */
  get hasDrawn(): boolean {
    return this.depth > 0;
  }

  /** Makes the next fans sample differently from the last. */
  resample(): void {
    this.shiftsDrawn = 0;
  }

  /** Calls `run` once for each path. */
  forEachPath(breadth: number, run: () => void): void {
    this.breadth = breadth;
    this.pathsPlanned = 1;
    this.path = this.forks.length = 0;
    do {
      this.depth = 0;
      this.weight = 1;
      this.isSampled = false;
      run();
      this.path++;
    } while (this.forks.advance());
    this.breadth = 0;
  }

  readonly steer: Steer = (size, chances, drawsInStep) => {
    if (drawsInStep >= LIMITS.drawsPerStep) throw tooManyDraws();
    this.meter.draw(chances?.length ?? 0);
    if (this.breadth > 0) return size === 1 ? 0 : this.branchOnPath(size, chances);
    this.checksum += size + (chances?.[0] ?? 0);
    return branchAt(this.random(), size, chances);
  };

  private branchOnPath(size: number, chances: readonly number[] | undefined): number {
    const { forks } = this;
    const depth = this.depth++;
    if (depth === forks.length) this.considerFork(size);
    if (depth >= forks.length) {
      this.isSampled = true;
      const spot = this.shift(depth) + this.path * STRIDES[depth % STRIDES.length];
      return branchAt(spot - Math.floor(spot), size, chances);
    }
    const branch = forks.branches[depth];
    const strata = forks.sizes[depth];
    if (strata === size) {
      this.weight *= chances === undefined ? 1 / size : chances[branch];
      return branch;
    }
    this.isSampled = true;
    this.weight /= strata;
    return branchAt((branch + this.shift(depth)) / strata, size, chances);
  }

  /** A path has its share of the breadth, and may take twice that to be exact. */
  private considerFork(size: number): void {
    const share = Math.ceil(this.weight * this.breadth);
    if (share <= 1 || this.pathsPlanned >= 3 * this.breadth) return;
    const strata = size <= 2 * share ? size : share;
    this.forks.extend(strata);
    this.pathsPlanned += strata - 1;
  }

  private shift(depth: number): number {
    while (this.shiftsDrawn <= depth) this.shifts[this.shiftsDrawn++] = this.random();
    return this.shifts[depth];
  }
}

/** The multiples of square roots of primes fill a cube evenly. */
const STRIDES = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37].map(Math.sqrt);
