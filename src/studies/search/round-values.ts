/** Denominators, roundest first: a half; tens, quarters and thirds; a d20's faces; a d6's and a d8's. */
const FRACTIONS = [[1], [2], [10, 4, 3], [20], [6, 8]];
const MOST_DIGITS = 15;
/** Up to here, no whole number is rounder than another. */
const SMALL_COUNT = 20;

export type NumberKind = "integer" | "number" | "chance";

/** Values from `low` to `high`, those that a designer would rather print first, and of those the nearest to `near`. */
export function* roundValues(kind: NumberKind, low: number, high: number, near: number): Generator<number> {
  const middle = Math.max(low, Math.min(high, near));
  for (const tier of tiers(kind, Math.max(Math.abs(low), Math.abs(high)), middle)) {
    yield* tier
      .filter((value) => value >= low && value <= high)
      .sort((a, b) => Math.abs(a - near) - Math.abs(b - near));
  }
}

function* tiers(kind: NumberKind, size: number, near: number): Generator<number[]> {
  if (kind === "chance") {
    for (const tier of FRACTIONS) yield tier.flatMap((parts) => around(near * parts).map((count) => count / parts));
  }
  const top = kind === "integer" && size <= SMALL_COUNT ? 0 : Math.floor(Math.log10(size || 1));
  const last = kind === "integer" ? 0 : top - MOST_DIGITS;
  for (let exponent = top; exponent >= last; exponent--) {
    for (const digit of [5, 1]) {
      if (kind === "integer" && size <= SMALL_COUNT && digit === 5) continue;
      // Built from text, so that 0.3 is the very number that typing 0.3 gives.
      yield around(near / (digit * 10 ** exponent)).map((count) => Number(`${count * digit}e${exponent}`));
    }
  }
}

function around(count: number): number[] {
  return [-1, 0, 1, 2].map((offset) => Math.floor(count) + offset + 0);
}
