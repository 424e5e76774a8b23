import { type Encoding, forEachTerm, levelOf, type Terms } from "./encoding.js";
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
} from "./network.js";
import type { Uniform } from "./uniform.js";

/** A position, and what it turned out to be worth. */
export interface Lesson {
  readonly terms: Terms;
  worth: number;
}

/** Fits a network to the latest lessons, in small batches, by the method known as Adam. */
export class Trainer {
  /** The mean of the recent weights, which has less of each batch's noise. This is the one that plays. */
  readonly settled: Network;
  private readonly live: Network;
  private readonly lessons: Lesson[] = [];
  private lessonsGiven = 0;
  private termsHeld = 0;
  private batches = 0;
  private fits = 0;
  // All shaped like the weights.
  private slopes: Float64Array = new Float64Array(0);
  private momenta: Float64Array = new Float64Array(0);
  private squares: Float64Array = new Float64Array(0);
  /** The starts of the rows that the batch has given slopes to. */
  private readonly touched: number[] = [];
  /** For each row, the batch that last touched it, and how much of `squares` is filled in. */
  private readonly touchedIn: number[] = [];
  private readonly warmth: number[] = [];
  private readonly sums = new Float64Array(HIDDEN);

  constructor(
    private readonly encoding: Encoding,
    network: Network,
    private readonly uniform: Uniform,
    private readonly meter: Meter,
  ) {
    this.settled = { ...network, weights: network.weights.slice() };
    this.live = { ...network, weights: network.weights.slice() };
  }

  termsOf(values: Float64Array): Terms {
    const { scales, rows } = this.encoding;
    const terms: Terms = [];
    const add = (key: number, weight: number): void => {
      if (!rows.has(key)) rows.set(key, FIRST_INPUT_ROW + rows.size);
      terms.push((rows.get(key) as number) * HIDDEN, weight);
    };
    terms.push(BIAS_ROW * HIDDEN, 1);
    for (let input = 0; input < scales.length; input++) {
      forEachTerm(input, scales[input], levelOf(scales[input], values[input]), add);
    }
    // Rows are summed four at a time.
    while (terms.length % 8 !== 0) terms.push(BIAS_ROW * HIDDEN, 0);
    this.meter.visit(terms.length);
    return terms;
  }

  remember(lesson: Lesson): void {
    this.lessons.push(lesson);
    this.lessonsGiven++;
    this.termsHeld += lesson.terms.length;
  }

  /** Goes over `count` lessons, drawn at random. */
  fit(count: number, rate: number): void {
    this.forget();
    this.makeRoom();
    if (!this.live.isBounded) this.rescale();
    for (let done = 0; done < count; done += BATCH) {
      this.batches++;
      this.touch(OUTPUT_ROW * HIDDEN);
      this.touch(OUTPUT_BIAS_ROW * HIDDEN);
      for (let drawn = 0; drawn < BATCH; drawn++) this.addSlopes(this.anyLesson());
      for (const start of this.touched) this.descend(start, rate);
      this.meter.multiply(5 * HIDDEN * this.touched.length);
      this.touched.length = 0;
    }
    const share = AVG / (AVG + this.fits++);
    const { weights } = this.settled;
    for (let at = 0; at < weights.length; at++) weights[at] += share * (this.live.weights[at] - weights[at]);
    this.meter.multiply(2 * weights.length);
  }

  private anyLesson(): Lesson {
    return this.lessons[Math.floor(this.uniform() * this.lessons.length)];
  }

  /** Old lessons tell of worse play. */
  private forget(): void {
    const { lessons } = this;
    const most = FEWEST_LESSONS + this.lessonsGiven * KEEP;
    if (lessons.length < 1.1 * most && this.termsHeld < 1.1 * MOST_TERMS) return;
    let dropped = 0;
    while (lessons.length - dropped > most || this.termsHeld > MOST_TERMS)
      this.termsHeld -= lessons[dropped++].terms.length;
    lessons.splice(0, dropped);
  }

  /** A new row starts at zero, so it changes nothing until it has been trained. */
  private makeRoom(): void {
    const rows = FIRST_INPUT_ROW + this.encoding.rows.size;
    if (rows === this.warmth.length) return;
    const grown = (numbers: Float64Array): Float64Array => {
      const larger = new Float64Array(rows * HIDDEN);
      larger.set(numbers);
      return larger;
    };
    for (const network of [this.live, this.settled]) network.weights = grown(network.weights);
    [this.slopes, this.momenta, this.squares] = [this.slopes, this.momenta, this.squares].map(grown);
    while (this.warmth.length < rows) {
      this.warmth.push(0);
      this.touchedIn.push(0);
    }
  }

  /** Keeps the output near 1 in size as play improves, without changing any worth. */
  private rescale(): void {
    const sample = Array.from({ length: 100 }, () => this.anyLesson().worth);
    const mean = sample.reduce((sum, worth) => sum + worth) / sample.length;
    const span = Math.sqrt(sample.reduce((sum, worth) => sum + (worth - mean) * (worth - mean), 0) / sample.length);
    const ratio = span / this.live.span;
    if (span === 0 || (this.fits > 0 && ratio < 2 && ratio > 0.1)) return;
    for (const network of [this.live, this.settled]) {
      const { weights } = network;
      // An untrained network has no worths to keep.
      if (this.fits > 0 || network.span !== 1) {
        for (let unit = 0; unit < HIDDEN; unit++) weights[OUTPUT_ROW * HIDDEN + unit] /= ratio;
        weights[OUTPUT_BIAS_ROW * HIDDEN] = weights[OUTPUT_BIAS_ROW * HIDDEN] / ratio + (network.low - mean) / span;
      }
      network.low = mean;
      network.span = span;
    }
  }

  private addSlopes({ terms, worth }: Lesson): void {
    const { sums, slopes, live } = this;
    const { weights } = live;
    for (let unit = 0; unit < HIDDEN; unit++) sums[unit] = 0;
    for (let at = 0; at < terms.length; at += 8) {
      const a = terms[at] | 0,
        b = terms[at + 2] | 0,
        c = terms[at + 4] | 0,
        d = terms[at + 6] | 0;
      const p = terms[at + 1],
        q = terms[at + 3],
        r = terms[at + 5],
        s = terms[at + 7];
      for (let unit = 0; unit < HIDDEN; unit++) {
        sums[unit] += p * weights[a + unit] + q * weights[b + unit] + (r * weights[c + unit] + s * weights[d + unit]);
      }
    }
    // The slope of the squared error and, through the squash, of the cross-entropy.
    const error = outputOf(live, sums) - (worth - live.low) / live.span;
    slopes[OUTPUT_BIAS_ROW * HIDDEN] += error;
    for (let unit = 0; unit < HIDDEN; unit++) {
      const sum = sums[unit];
      const gain = error * (1 + (BEND * sum) / (Math.abs(sum) + 1e-30));
      slopes[OUTPUT_ROW * HIDDEN + unit] += gain * sum;
      sums[unit] = gain * weights[OUTPUT_ROW * HIDDEN + unit];
    }
    for (let at = 0; at < terms.length; at += 4) {
      const a = this.touch(terms[at] | 0),
        b = this.touch(terms[at + 2] | 0);
      const p = terms[at + 1],
        q = terms[at + 3];
      for (let unit = 0; unit < HIDDEN; unit++) {
        const slope = sums[unit];
        slopes[a + unit] += p * slope;
        slopes[b + unit] += q * slope;
      }
    }
    this.meter.multiply(HIDDEN * (1.5 * terms.length + 10));
  }

  private touch(start: number): number {
    const row = (start / HIDDEN) | 0;
    if (this.touchedIn[row] !== this.batches) this.touched.push(start);
    this.touchedIn[row] = this.batches;
    return start;
  }

  private descend(start: number, rate: number): void {
    const { slopes, momenta, squares, warmth } = this;
    const { weights } = this.live;
    const row = start / HIDDEN;
    warmth[row] += (1 - warmth[row]) * SQUARES_RATE;
    const stride = rate * Math.sqrt(warmth[row]);
    for (let at = start; at < start + HIDDEN; at++) {
      const slope = slopes[at];
      slopes[at] = 0;
      momenta[at] += (slope - momenta[at]) * MOMENTUM_RATE;
      squares[at] += (slope * slope - squares[at]) * SQUARES_RATE;
      weights[at] -= (stride * momenta[at]) / Math.sqrt(squares[at] + 1e-12);
    }
  }
}

const BATCH = 32;
const MOMENTUM_RATE = 0.1;
const SQUARES_RATE = 0.005;
const FEWEST_LESSONS = 2000;
const KEEP = 0.15;
const MOST_TERMS = 8_000_000;
const AVG = 20;
