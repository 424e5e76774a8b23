// A network with one hidden layer, whose inputs and outputs are named by features. Each has a row of weights.
import { BEND, HIDDEN } from "../network.js";

/** Plain data. */
export interface FeatureWeights {
  /** By row. */
  readonly features: number[];
  weights: Float64Array;
}

/** The hidden layer, for one set of inputs. */
export interface Activation {
  /** Where the inputs' rows start. */
  readonly inputs: number[];
  readonly units: number[];
}

export class FeatureNetwork {
  /** Where each feature's row starts. */
  protected readonly starts: Map<number, number>;

  constructor(readonly data: FeatureWeights) {
    this.starts = new Map(data.features.map((feature, row) => [feature, row * HIDDEN]));
  }

  /** A feature that has no row is passed over. */
  activate(features: readonly number[]): Activation {
    const inputs: number[] = [];
    for (const feature of features) {
      const start = this.startOf(feature);
      if (start !== undefined) inputs.push(start);
    }
    const { weights } = this.data;
    const units = AT_REST.slice();
    for (const start of inputs) for (let unit = 0; unit < HIDDEN; unit++) units[unit] += weights[start + unit];
    for (let unit = 0; unit < HIDDEN; unit++) units[unit] += BEND * Math.abs(units[unit]);
    return { inputs, units };
  }

  /** One that has no row is 0. */
  output({ units }: Activation, feature: number): number {
    const start = this.startOf(feature);
    if (start === undefined) return 0;
    const { weights } = this.data;
    let sum = 0;
    for (let unit = 0; unit < HIDDEN; unit++) sum += weights[start + unit] * units[unit];
    return sum;
  }

  protected startOf(feature: number): number | undefined {
    return this.starts.get(feature);
  }
}

/** Not whole numbers, so that the list holds doubles from the start. */
const AT_REST = Array.from({ length: HIDDEN }, () => 0.1);

export function softmax(logits: readonly number[]): number[] {
  const highest = Math.max(...logits);
  const odds = logits.map((logit) => Math.exp(logit - highest));
  const total = odds.reduce((sum, each) => sum + each);
  return odds.map((each) => each / total);
}
