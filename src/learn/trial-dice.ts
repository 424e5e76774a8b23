import { isNoAnswer } from "../base/error.js";
import { LIMITS } from "../base/limits.js";
import { checkChance, checkCount, checkOptions, checkRange, checkSides, totalWeight } from "../dice/arguments.js";
import type { Dice } from "../dice/dice.js";
import { binomial, type Distribution } from "../dice/distribution.js";
import { rollDistribution } from "../dice/roll-distribution.js";
import { SeededDice, tooManyDraws } from "../dice/seeded-dice.js";
import { markAsApparatus } from "../state/kinds.js";
import type { Meter } from "./meter.js";
import { indexAt, type Uniform } from "./uniform.js";

/**
 * The learner's own dice. They roll, or else they fan out: a move is then made again for each of several paths, whose
 * weights add up to 1. A likely path forks into every result of a draw, so a move with few results is weighed exactly.
 * An unlikely one takes a sample, spread evenly over the paths and the same for every choice that is compared.
 */
export class TrialDice implements Dice {
  /** That of the path so far. */
  weight = 1;
  /** The path has left out some result of a draw. */
  isSampled = false;
  /** Sums up what has been asked of the dice. */
  checksum = 0;
  /** About how many paths to take. It is 0 while the dice roll. */
  private breadth = 0;
  private path = 0;
  private pathsPlanned = 0;
  private depth = 0;
  private drawsLeft = 0;
  /** For each fork of this path, the branch that it takes and how many there are. */
  private readonly taken: number[] = [];
  private readonly branches: number[] = [];
  /** For each depth, where its samples start. */
  private readonly shifts: number[] = [];
  private shiftsDrawn = 0;
  private readonly odds = [0, 0];
  private readonly totals = new Map<string, Distribution | undefined>();

  constructor(
    public uniform: Uniform,
    private readonly meter: Meter,
  ) {}

  /** Makes the next fans sample differently from the last. */
  resample(): void {
    this.shiftsDrawn = 0;
  }

  fanOut(breadth: number): void {
    this.breadth = breadth;
    this.path = 0;
    this.pathsPlanned = 1;
    // Only a step that threw leaves forks behind.
    if (this.taken.length > 0) this.taken.length = 0;
    this.beginPath();
  }

  /** False when the fan is done. The dice then roll again. */
  nextPath(): boolean {
    const { taken, branches } = this;
    while (taken.length > 0 && ++taken[taken.length - 1] === branches[taken.length - 1]) taken.pop();
    this.path++;
    this.beginPath();
    if (taken.length === 0) this.breadth = 0;
    return taken.length > 0;
  }

  /** Renews the allowance of draws that stops a step whose reroll loop never ends. */
  beginStep(): void {
    this.drawsLeft = LIMITS.drawsPerStep;
  }

  chance(p: number): boolean {
    checkChance(p, "chance");
    this.odds[0] = p;
    this.odds[1] = 1 - p;
    return this.draw(2, this.odds, 1) === 0;
  }

  between(low: number, high: number): number {
    checkRange(low, high);
    return low + this.draw(high - low + 1, undefined, 1);
  }

  pick<Option>(options: readonly Option[], weights?: readonly number[]): Option {
    checkOptions(options);
    return options[this.draw(options.length, weights, weights === undefined ? 1 : totalWeight(options, weights))];
  }

  successes(count: number, p: number): number {
    checkCount(count, "successes");
    checkChance(p, "successes");
    this.meter.multiply(20 * count);
    return p === 0 || p === 1 ? count * p : this.draw(count + 1, binomial(count, p, 1 - p), 1);
  }

  pool(count: number, sides: number | readonly number[]): number[] {
    checkCount(count, "pool");
    checkSides(sides);
    const faces: number[] = [];
    while (faces.length < count) faces.push(typeof sides === "number" ? this.between(1, sides) : this.pick(sides));
    return faces.sort((a, b) => b - a);
  }

  roll(text: string): number {
    if (!this.totals.has(text)) this.totals.set(text, totalsIfFew(text));
    const totals = this.totals.get(text);
    if (totals === undefined) return new SeededDice(this.between(0, 2 ** 30)).roll(text);
    return totals.values[this.draw(totals.values.length, totals.chances, 1)];
  }

  private beginPath(): void {
    this.depth = 0;
    this.weight = 1;
    this.isSampled = false;
  }

  /** One of `count` results, equally likely unless they have weights. */
  private draw(count: number, weights: readonly number[] | undefined, total: number): number {
    if (--this.drawsLeft < 0) throw tooManyDraws();
    this.meter.draw(weights?.length ?? 0);
    if (this.breadth === 0) {
      this.checksum += count + (weights?.[0] ?? 0);
      return resultAt(this.uniform(), count, weights, total);
    }
    const possible = weights === undefined ? count : countPossible(weights);
    if (possible === 1) return resultAt(0, count, weights, total);

    const depth = this.depth++;
    if (depth === this.taken.length) this.considerFork(possible);
    if (depth >= this.taken.length) {
      this.isSampled = true;
      const spot = this.shift(depth) + this.path * STRIDES[depth % STRIDES.length];
      return resultAt(spot - Math.floor(spot), count, weights, total);
    }
    const branch = this.taken[depth];
    const branches = this.branches[depth];
    if (branches < possible) {
      this.isSampled = true;
      this.weight /= branches;
      return resultAt((branch + this.shift(depth)) / branches, count, weights, total);
    }
    const result = weights === undefined ? branch : nthPossible(weights, branch);
    this.weight *= weights === undefined ? 1 / count : weights[result] / total;
    return result;
  }

  /** A path has its share of the breadth, and may take twice that to be exact. */
  private considerFork(possible: number): void {
    const share = Math.ceil(this.weight * this.breadth);
    if (share <= 1 || this.pathsPlanned >= 3 * this.breadth) return;
    const branches = possible <= 2 * share ? possible : share;
    this.branches[this.taken.length] = branches;
    this.taken.push(0);
    this.pathsPlanned += branches - 1;
  }

  private shift(depth: number): number {
    while (this.shiftsDrawn <= depth) this.shifts[this.shiftsDrawn++] = this.uniform();
    return this.shifts[depth];
  }
}

markAsApparatus(TrialDice);

/** The multiples of square roots of primes fill a cube evenly. */
const STRIDES = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37].map(Math.sqrt);

function resultAt(spot: number, count: number, weights: readonly number[] | undefined, total: number): number {
  return weights === undefined ? Math.floor(spot * count) : indexAt(weights, spot * total);
}

function countPossible(weights: readonly number[]): number {
  let possible = 0;
  for (let result = 0; result < weights.length; result++) if (weights[result] > 0) possible++;
  return possible;
}

function nthPossible(weights: readonly number[], nth: number): number {
  let result = 0;
  for (let left = nth; !(weights[result] > 0 && left-- === 0); ) result++;
  return result;
}

function totalsIfFew(text: string): Distribution | undefined {
  try {
    const totals = rollDistribution(text);
    return totals.values.length <= 200 ? totals : undefined;
  } catch (error) {
    if (isNoAnswer(error)) return undefined;
    throw error;
  }
}
