// One hidden layer of leaky ReLUs. Only + - * / and square roots are used, which every machine rounds alike.

import type { Random } from "../dice/steering.js";
import { type Encoding, lineOf } from "./encoding.js";

/** Plain data. */
export interface Network {
  /** Rows of `HIDDEN` weights: the three named below, and then those that inputs weigh. */
  weights: Float64Array;
  /** A worth is `low + span × output`. */
  low: number;
  span: number;
  /** The output is squashed to between 0 and 1, so that long odds keep their proportions. */
  readonly isBounded: boolean;
  /** The examples that it has been fitted to. */
  examplesSeen: number;
}

export const HIDDEN = 48;
export const BIAS_ROW = 0;
export const OUTPUT_ROW = 1;
/** Only its first weight is used. */
export const OUTPUT_BIAS_ROW = 2;
export const FIRST_INPUT_ROW = 3;

/** A unit gives `sum + BEND × |sum|`, which needs no branch. */
export const BEND = 0.9;

/**
 * The lines start with random weights, so that the hidden units differ. Together they give sums of about 1.
 * `scores` are the worths of the outcomes, if the goal is about those.
 */
export function firstNetwork(
  { scales, rows }: Encoding,
  scores: readonly number[] | undefined,
  random: Random,
): Network {
  for (const [input, { unit }] of scales.entries()) {
    if (unit > 0 && !rows.has(lineOf(input))) rows.set(lineOf(input), FIRST_INPUT_ROW + rows.size);
  }
  const size = 1 / Math.sqrt(scales.reduce((sum, { unit, weight }) => sum + (unit > 0 ? weight * weight : 0), 1));
  const sizes: Record<number, number> = { [BIAS_ROW]: 0.5, [OUTPUT_ROW]: 0.2, [OUTPUT_BIAS_ROW]: 0 };
  const weights = Float64Array.from({ length: (FIRST_INPUT_ROW + rows.size) * HIDDEN }, (_, at) => {
    return (sizes[Math.floor(at / HIDDEN)] ?? size) * (2 * random() - 1);
  });
  if (scores === undefined) return { weights, low: 0, span: 1, isBounded: false, examplesSeen: 0 };
  const low = Math.min(...scores);
  return { weights, low, span: Math.max(...scores) - low || 1, isBounded: true, examplesSeen: 0 };
}

/** With rows of zeros added, if it has fewer. */
export function withRows(weights: Float64Array, rows: number): Float64Array {
  if (weights.length >= rows * HIDDEN) return weights;
  const larger = new Float64Array(rows * HIDDEN);
  larger.set(weights);
  return larger;
}

/** The output for the hidden units' sums. */
export function outputOf({ weights, isBounded }: Network, sums: Float64Array): number {
  let even = weights[OUTPUT_BIAS_ROW * HIDDEN];
  let odd = 0;
  for (let unit = 0; unit < HIDDEN; unit += 2) {
    const first = sums[unit];
    const second = sums[unit + 1];
    even += weights[OUTPUT_ROW * HIDDEN + unit] * (first + BEND * Math.abs(first));
    odd += weights[OUTPUT_ROW * HIDDEN + unit + 1] * (second + BEND * Math.abs(second));
  }
  return isBounded ? sigmoid(even + odd) : even + odd;
}

/** Close to the logistic curve. `Math.exp` may differ in its last digit from one browser to the next. */
function sigmoid(logit: number): number {
  const small = Math.max(-30, Math.min(30, logit)) / 64;
  let odds = (1 + small) / (1 - small);
  for (let squarings = 0; squarings < 5; squarings++) odds *= odds;
  return odds / (1 + odds);
}
