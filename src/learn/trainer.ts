import type { Random } from "../dice/steering.js";
import { Adam } from "./adam.js";
import { type Encoding, forEachTerm, levelOf } from "./encoding.js";
import type { LongOdds } from "./long-odds.js";
import type { Meter } from "./meter.js";
import {
  BEND,
  BIAS_ROW,
  FIRST_INPUT_ROW,
  HIDDEN,
  type Network,
  OUTPUT_BIAS_ROW,
  OUTPUT_ROW,
  outputOf,
  withRows,
} from "./network.js";
import { momentsOf } from "./regression.js";
import { type Example, ReplayBuffer } from "./replay-buffer.js";

/** An example's terms. A row that is new starts at zero, so it changes nothing until it has been fitted. */
export function termsOf({ scales, rows }: Encoding, inputs: Float64Array, meter: Meter): number[] {
  const terms = [BIAS_ROW * HIDDEN, 1];
  const add = (key: number, weight: number): void => {
    if (!rows.has(key)) rows.set(key, FIRST_INPUT_ROW + rows.size);
    terms.push((rows.get(key) as number) * HIDDEN, weight);
  };
  for (let input = 0; input < scales.length; input++) {
    forEachTerm(input, scales[input], levelOf(scales[input], inputs[input]), add);
  }
  // Rows are summed four at a time.
  while (terms.length % 8 !== 0) terms.push(BIAS_ROW * HIDDEN, 0);
  meter.visit(terms.length);
  return terms;
}

/** Fits a network to the examples in its replay buffer. */
export class Trainer {
  readonly replayBuffer: ReplayBuffer;
  /** The mean of the recent weights, which has less of each batch's noise. This is the one that plays. */
  readonly averaged: Network;
  private readonly live: Network;
  private readonly adam = new Adam();
  private readonly sums = new Float64Array(HIDDEN);
  private fits = 0;

  constructor(
    network: Network,
    private readonly random: Random,
    private readonly meter: Meter,
    private readonly odds?: LongOdds,
  ) {
    this.replayBuffer = new ReplayBuffer(REPLAYS * network.examplesSeen);
    this.averaged = structuredClone(network);
    this.live = structuredClone(network);
  }

  /**
   * Does the fitting that some new examples are due, and more if they took much effort to make. `rateScale`, up to 1,
   * scales its steps.
   */
  fit(encoding: Encoding, examples: number, effort: number, rateScale: number): void {
    const { live, averaged, adam } = this;
    // Every game so far was over from its start.
    if (Number.isNaN(this.replayBuffer.meanRows)) return;
    const rows = FIRST_INPUT_ROW + encoding.rows.size;
    for (const network of [live, averaged]) network.weights = withRows(network.weights, rows);
    adam.grow(rows);
    if (!live.isBounded) this.rescale();

    averaged.examplesSeen += examples;
    // Each row takes a step of its own, so the more rows an example weighs, the smaller their steps must be.
    const rate =
      (FIRST_RATE * rateScale) / Math.sqrt(this.replayBuffer.meanRows * (1 + averaged.examplesSeen / EARLY_EXAMPLES));
    const end = this.meter.effort + effort * SHARE_FITTING;
    for (let done = 0; done < (this.meter.effort < end ? MOST_REPLAYS : REPLAYS) * examples; done += BATCH) {
      adam.touch(OUTPUT_ROW * HIDDEN);
      adam.touch(OUTPUT_BIAS_ROW * HIDDEN);
      for (let drawn = 0; drawn < BATCH; drawn++) this.addGradient(this.replayBuffer.any(this.random));
      this.meter.multiply(6 * adam.descend(live.weights, rate));
    }

    for (let at = FIRST_INPUT_ROW * HIDDEN; at < live.weights.length; at++) live.weights[at] *= 1 - DECAY * rate;
    const share = 1 / (1 + this.fits++ * SHARE_AVERAGED);
    const { weights } = averaged;
    for (let at = 0; at < weights.length; at++) weights[at] += share * (live.weights[at] - weights[at]);
    this.meter.multiply(3 * weights.length);
  }

  /** Keeps the output near 1 in size as play improves, without changing any worth that has been learned. */
  private rescale(): void {
    const { mean, variance } = momentsOf(Array.from({ length: 100 }, () => this.replayBuffer.any(this.random).worth));
    const span = Math.sqrt(variance) + Math.abs(mean) / 1e6;
    const ratio = span / this.live.span;
    const isNew = this.averaged.examplesSeen === 0;
    if (span === 0 || (!isNew && ratio < 2 && ratio > 0.1)) return;
    for (const network of [this.live, this.averaged]) {
      if (!isNew) {
        for (let at = OUTPUT_ROW * HIDDEN; at <= OUTPUT_BIAS_ROW * HIDDEN; at++) network.weights[at] /= ratio;
        network.weights[OUTPUT_BIAS_ROW * HIDDEN] += (network.low - mean) / span;
      }
      network.low = mean;
      network.span = span;
    }
  }

  /** The slope of the squared error or, through the sigmoid, of the cross-entropy: both are the plain error. */
  private addGradient({ terms, worth }: Example): void {
    const { sums, live, adam } = this;
    const { weights } = live;
    const { gradient } = adam;
    this.sumRows(terms);
    const guess = live.low + live.span * outputOf(live, sums);
    const hope = this.odds?.hopeOf(guess) ?? 1;
    const error = this.odds
      ? Math.max(-MOST_ERROR, Math.min(MOST_ERROR, (guess - worth) / live.span / hope))
      : (guess - worth) / live.span;
    gradient[OUTPUT_BIAS_ROW * HIDDEN] += error;
    // Each unit's sum gives way to the slope with respect to it.
    for (let unit = 0; unit < HIDDEN; unit++) {
      const sum = sums[unit];
      const gain = error * (1 + (BEND * sum) / (Math.abs(sum) + 1e-30));
      gradient[OUTPUT_ROW * HIDDEN + unit] += gain * sum;
      sums[unit] = gain * weights[OUTPUT_ROW * HIDDEN + unit];
    }
    for (let at = 0; at < terms.length; at += 4) {
      const a = terms[at] | 0;
      const b = terms[at + 2] | 0;
      const ofA = terms[at + 1];
      const ofB = terms[at + 3];
      adam.touch(a);
      adam.touch(b);
      for (let unit = 0; unit < HIDDEN; unit++) {
        const slope = sums[unit];
        gradient[a + unit] += ofA * slope;
        gradient[b + unit] += ofB * slope;
      }
    }
    this.meter.multiply(HIDDEN * (2 * terms.length + 12));
  }

  private sumRows(terms: readonly number[]): void {
    const { sums } = this;
    const { weights } = this.live;
    for (let unit = 0; unit < HIDDEN; unit++) sums[unit] = 0;
    for (let at = 0; at < terms.length; at += 8) {
      const a = terms[at] | 0;
      const b = terms[at + 2] | 0;
      const c = terms[at + 4] | 0;
      const d = terms[at + 6] | 0;
      const ofA = terms[at + 1];
      const ofB = terms[at + 3];
      const ofC = terms[at + 5];
      const ofD = terms[at + 7];
      for (let unit = 0; unit < HIDDEN; unit++) {
        sums[unit] +=
          ofA * weights[a + unit] + ofB * weights[b + unit] + ofC * weights[c + unit] + ofD * weights[d + unit];
      }
    }
  }
}

/** At each fit, as a multiple of the rate. Without it, an input that tells nothing gathers noise. */
const DECAY = 1;
const BATCH = 64;
/** How often an example is gone over, on average. */
const REPLAYS = 4;
const MOST_REPLAYS = 16;
/** Of the effort that the examples took. */
const SHARE_FITTING = 0.3;
/** As a multiple of the hope. A win where none was expected must not upset all else. */
const MOST_ERROR = 2;
const FIRST_RATE = 0.035;
const EARLY_EXAMPLES = 20_000;
/** Of all the fits so far. */
const SHARE_AVERAGED = 0.05;
