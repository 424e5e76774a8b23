// Nothing here subtracts one chance from another, so even the far tails keep all their digits.
import { FairfightError } from "../base/error.js";

/** Every value that a draw can give, with its chance. A chance too small for a number to hold is 0. */
export interface Distribution<Value = number> {
  readonly values: readonly Value[];
  readonly chances: readonly number[];
  /** The chance, always tiny, of the values left out because there is no end to them. */
  readonly rest: number;
}

/** The chances of 0 to `count` successes. `hit` and `miss` are the odds of one try, on any common scale. */
export function binomial(count: number, hit: number, miss: number): number[] {
  const chances = new Array<number>(count + 1).fill(0);
  // Working outward from the likeliest count avoids factorials that overflow.
  const mode = Math.min(count, Math.floor(((count + 1) * hit) / (hit + miss)));
  chances[mode] = 1;
  for (let k = mode; k < count; k++) chances[k + 1] = (chances[k] * (count - k) * hit) / ((k + 1) * miss);
  for (let k = mode; k > 0; k--) chances[k - 1] = (chances[k] * k * miss) / ((count - k + 1) * hit);
  const total = sum(chances);
  return chances.map((chance) => chance / total);
}

/** How many of the `marked` things are among `taken`, taken at random from `total`. */
export function hypergeometric(taken: number, marked: number, total: number): Distribution {
  if (total >= LARGE_DECK) return workOutHypergeometric(taken, marked, total);
  const key = (taken * LARGE_DECK + marked) * LARGE_DECK + total;
  let table = hypergeometrics.get(key);
  if (table === undefined) {
    table = workOutHypergeometric(taken, marked, total);
    hypergeometrics.set(key, table);
  }
  return table;
}

/** Dealing asks for the same few tables on every path, so those of everyday decks are kept. */
const hypergeometrics = new Map<number, Distribution>();
const LARGE_DECK = 128;

function workOutHypergeometric(taken: number, marked: number, total: number): Distribution {
  const others = total - marked;
  const [least, most] = [Math.max(0, taken - others), Math.min(taken, marked)];
  const values = Array.from({ length: most - least + 1 }, (_, index) => least + index);
  const ratio = (k: number): number => ((marked - k) * (taken - k)) / ((k + 1) * (others - taken + k + 1));
  const mode = Math.floor(((taken + 1) * (marked + 1)) / (total + 2));
  const odds = values.map(() => 1);
  for (let k = mode; k < most; k++) odds[k + 1 - least] = odds[k - least] * ratio(k);
  for (let k = mode; k > least; k--) odds[k - 1 - least] = odds[k - least] / ratio(k - 1);
  const scale = sum(odds);
  return { values, chances: odds.map((each) => each / scale), rest: 0 };
}

export function sum(terms: ArrayLike<number>, from = 0): number {
  let total = 0;
  for (let index = from; index < terms.length; index++) total += terms[index];
  return total;
}

export function tooManyResults(draw: string): FairfightError {
  return new FairfightError(`${draw} has too many results to work out exactly.`, { kind: "no-answer" });
}
