// What every kind of dice demands of its arguments.
import { FairfightError, grouped, quote } from "../base/error.js";
import { LIMITS } from "../base/limits.js";

export function checkChance(p: number, method: string): void {
  if (!(typeof p === "number" && p >= 0 && p <= 1)) throw badChance(p, method);
}

function badChance(p: number, method: string): FairfightError {
  const cap = p > 1 && p < 2 ? " If it can grow past certain, write Math.min(1, …)." : "";
  const mend = p > 1 && p <= 100 && Number.isInteger(p) ? ` For ${p}%, write ${p / 100}.` : cap;
  return new FairfightError(`dice.${method} needs a chance from 0 to 1, not ${quote(p)}.${mend}`);
}

export function checkRange(low: number, high: number): void {
  if (Number.isSafeInteger(low) && Number.isSafeInteger(high) && low <= high) return;
  throw new FairfightError(`dice.between needs two whole numbers, lowest first, not ${quote(low)} and ${quote(high)}.`);
}

export function checkOptions(options: readonly unknown[]): void {
  if (options?.length > 0) return;
  throw new FairfightError(`dice.pick needs a list with at least one option, not ${quote(options)}.`);
}

/** Checks the weights of a pick, and gives their sum. */
export function totalWeight(options: readonly unknown[], weights: readonly number[]): number {
  if (weights?.length !== options.length) {
    throw new FairfightError(`dice.pick needs a list of ${options.length} weights, one for each option.`);
  }
  let total = 0;
  for (const weight of weights) {
    if (!(Number.isFinite(weight) && weight >= 0)) {
      throw new FairfightError(`dice.pick needs weights of 0 or more, not ${quote(weight)}.`);
    }
    total += weight;
  }
  if (total > 0 && Number.isFinite(total)) return total;
  const fault = total === 0 ? "are all zero. Give at least one option a weight above 0" : "are too large to add up";
  throw new FairfightError(`dice.pick's weights ${fault}.`);
}

export function checkCount(count: number, method: string): void {
  if (Number.isInteger(count) && count >= 0 && count <= LIMITS.dice) return;
  throw new FairfightError(`dice.${method} needs a count from 0 to ${grouped(LIMITS.dice)}, not ${quote(count)}.`);
}

export function checkSides(sides: number | readonly number[]): void {
  const isValid = Array.isArray(sides)
    ? sides.length > 0 && sides.length <= LIMITS.sides && sides.every(Number.isFinite)
    : typeof sides === "number" && Number.isInteger(sides) && sides >= 1 && sides <= LIMITS.sides;
  if (isValid) return;
  throw new FairfightError(
    `dice.pool needs from 1 to ${grouped(LIMITS.sides)} sides, or a list of numbers as faces, not ${quote(sides)}.`,
  );
}
