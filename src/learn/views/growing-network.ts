import type { Random } from "../../dice/steering.js";
import { Adam } from "../adam.js";
import { BEND, HIDDEN, withRows } from "../network.js";
import { type Activation, FeatureNetwork, type FeatureWeights } from "./feature-network.js";
import { Sightings } from "./sightings.js";

/** A network in training. A feature gets a row once it has come up often enough for something to be learned of it. */
export class GrowingNetwork extends FeatureNetwork {
  /** The weights that have been read or moved. */
  work = 0;
  private readonly adam = new Adam();
  private readonly sightings = new Sightings();
  private readonly slopes = new Float64Array(HIDDEN);
  private averaged: Float64Array = new Float64Array(0);
  private averagings = 0;

  constructor(
    data: FeatureWeights,
    private readonly random: Random,
  ) {
    super(data);
    this.adam.grow(data.weights.length / HIDDEN);
  }

  /** Notes that each of these outputs should have been higher by its error. */
  correct({ inputs, units }: Activation, outputs: readonly number[], errors: readonly number[]): void {
    const { adam, slopes } = this;
    const { weights } = this.data;
    const { gradient } = adam;
    slopes.fill(0);
    for (let at = 0; at < outputs.length; at++) {
      const start = this.starts.get(outputs[at]);
      if (start === undefined) continue;
      const error = errors[at];
      adam.touch(start);
      for (let unit = 0; unit < HIDDEN; unit++) {
        gradient[start + unit] -= error * units[unit];
        slopes[unit] -= error * weights[start + unit];
      }
    }
    for (let unit = 0; unit < HIDDEN; unit++) slopes[unit] *= units[unit] > 0 ? 1 + BEND : 1 - BEND;
    for (const start of inputs) {
      adam.touch(start);
      for (let unit = 0; unit < HIDDEN; unit++) gradient[start + unit] += slopes[unit];
    }
  }

  /** Moves the weights by the corrections noted since the last time. */
  descend(rate: number): void {
    this.work += 4 * this.adam.descend(this.data.weights, rate);
  }

  /** Adds the present weights to their average. */
  addToAverage(): void {
    const { weights } = this.data;
    const averaged = withRows(this.averaged, weights.length / HIDDEN);
    this.averagings++;
    for (let at = 0; at < weights.length; at++) averaged[at] += (weights[at] - averaged[at]) / this.averagings;
    this.averaged = averaged;
  }

  average(): FeatureWeights {
    const { features } = this.data;
    this.addToAverage();
    return { features: [...features], weights: this.averaged.slice(0, features.length * HIDDEN) };
  }

  protected override startOf(feature: number): number | undefined {
    this.work += 2 * HIDDEN;
    return this.starts.get(feature) ?? this.admit(feature);
  }

  private admit(feature: number): number | undefined {
    const { data } = this;
    if (data.features.length === MOST_ROWS || !this.sightings.reaches(feature, SIGHTINGS_FOR_A_ROW)) return undefined;
    const start = HIDDEN * (data.features.push(feature) - 1);
    if (start === data.weights.length) {
      data.weights = withRows(data.weights, 2 * data.features.length);
      this.adam.grow(2 * data.features.length);
    }
    for (let unit = 0; unit < HIDDEN; unit++) data.weights[start + unit] = FIRST_WEIGHT * (2 * this.random() - 1);
    this.starts.set(feature, start);
    return start;
  }
}

export function noWeights(): FeatureWeights {
  return { features: [], weights: new Float64Array(0) };
}

const FIRST_WEIGHT = 0.1;
const MOST_ROWS = 4000;
const SIGHTINGS_FOR_A_ROW = 50;
