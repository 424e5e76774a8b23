// Numbers that a designer would print. A tier is a list of steps whose multiples are equally round.

/** Never and always; a half; tens, quarters and thirds; a d20's faces; a d6's and a d8's. */
export const fractionTiers = [[1], [1 / 2], [1 / 10, 1 / 4, 1 / 3], [1 / 20], [1 / 6, 1 / 8]];

const MOST_DIGITS = 15;

/** For numbers of about this size: 500, 100, 50, 10, 5, 1, 0.5… */
export function decimalTiers(size: number): number[][] {
  const top = Math.floor(Math.log10(size || 1));
  const exponents = Array.from({ length: MOST_DIGITS + 1 }, (_, digits) => top - digits);
  return exponents.flatMap((exponent) => [5, 1].map((digit) => [Number(`${digit}e${exponent}`)]));
}

/** The few multiples nearest to `near` that lie from `low` to `high`, tier by tier. */
export function* roundest(tiers: number[][], low: number, high: number, near: number): Generator<number> {
  const middle = Math.max(low, Math.min(high, near));
  for (const steps of tiers) {
    yield* steps
      .flatMap((step) => [-1, 0, 1, 2].map((offset) => times(Math.floor(middle / step) + offset, step)))
      .filter((value) => value >= low && value <= high)
      .sort((a, b) => Math.abs(a - near) - Math.abs(b - near));
  }
}

/** The least of 1, 2, 5, 10, 20… (or 0.5, 0.2…) that is at least `size`. */
export function roundStep(size: number): number {
  const exponent = Math.floor(Math.log10(size));
  const steps = [1, 2, 5, 10].map((digit) => Number(`${digit}e${exponent}`));
  return steps.find((step) => step >= size * (1 - 1e-9)) ?? steps[3];
}

/** `from + count × step`, without the binary dust that makes 0.30000000000000004. */
export function stepFrom(from: number, step: number, count: number): number {
  const value = from + count * step;
  if (count === 0 || Number.isInteger(value)) return value;
  const decimals = 14 - Math.floor(Math.log10(Math.abs(from) + Math.abs(count * step)));
  return decimals < 0 || decimals > 100 ? value : Number(value.toFixed(decimals)) + 0;
}

/** Dividing gives the very number that typing 0.3 or 2/3 does. */
function times(count: number, step: number): number {
  return (step < 1 ? count / Math.round(1 / step) : count * step) + 0;
}
