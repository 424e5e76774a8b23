import { isNoAnswer } from "../base/error.js";
import type { Dice } from "../dice/dice.js";
import { rollDistribution } from "../dice/roll-distribution.js";
import { SeededDice } from "../dice/seeded-dice.js";
import { markAsApparatus } from "../state/kinds.js";

/**
 * Settles one draw: which of its `ways` to fall, counted from the lowest, or `undefined` to let it fall by its own
 * odds. `ways` is infinite where they can't be listed. `terms` tells this draw from one with other odds.
 */
export type Settle = (ways: number, terms: unknown) => number | undefined;

/** Enough to list the totals of everyday dice at once. */
const QUICK_WORK = 1e5;

const totals = new Map<string, ArrayLike<number> | undefined>();

/** Dice on which a rare result is as easy to get as any. They give nothing that real dice can't. */
export class LevelDice implements Dice {
  /** Rolled for every draw, so that they check its arguments. */
  private readonly real: SeededDice;

  constructor(
    stream: number,
    private readonly settle: Settle,
  ) {
    this.real = new SeededDice(0, stream);
  }

  chance(p: number): boolean {
    const real = this.real.chance(p);
    return this.among(p > 0 && p < 1 ? [false, true] : [real], real, p);
  }

  between(low: number, high: number): number {
    const real = this.real.between(low, high);
    return low + (this.settle(high - low + 1, low) ?? real - low);
  }

  pick<Option>(options: readonly Option[], weights?: readonly number[]): Option {
    const real = this.real.pick(options, weights);
    return this.among(weights ? options.filter((_, index) => weights[index] > 0) : options, real, weights);
  }

  successes(count: number, p: number): number {
    const real = this.real.successes(count, p);
    const way = this.settle(p > 0 && p < 1 ? count + 1 : 1, p);
    return p > 0 && p < 1 ? (way ?? real) : real;
  }

  pool(count: number, sides: number | readonly number[]): number[] {
    const faces = typeof sides === "number" ? undefined : sides;
    const settled = this.real.pool(count, sides).map((real) => {
      return faces ? this.among(faces, real, faces) : 1 + (this.settle(sides as number, 1) ?? real - 1);
    });
    return settled.sort((a, b) => b - a);
  }

  roll(text: string): number {
    const real = this.real.roll(text);
    if (!totals.has(text)) totals.set(text, totalsOf(text));
    return this.among(totals.get(text), real, text);
  }

  private among<Result>(results: ArrayLike<Result> | undefined, real: Result, terms: unknown): Result {
    this.real.beginStep();
    const way = this.settle(results?.length ?? Infinity, terms);
    return way === undefined || results === undefined ? real : results[way];
  }
}

markAsApparatus(LevelDice);

function totalsOf(text: string): ArrayLike<number> | undefined {
  try {
    return rollDistribution(text, QUICK_WORK).values;
  } catch (error) {
    if (isNoAnswer(error)) return undefined;
    throw error;
  }
}
