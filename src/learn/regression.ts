import type { Meter } from "./meter.js";

export interface Observation {
  /** Those that it lacks are 0. */
  readonly inputs: Float64Array;
  result: number;
}

export function momentsOf(values: readonly number[]): { mean: number; variance: number } {
  const mean = values.reduce((sum, value) => sum + value, 0) / values.length;
  return { mean, variance: values.reduce((sum, value) => sum + (value - mean) * (value - mean), 0) / values.length };
}

/** The slope of the results on each input, by ridge regression, solved one input at a time. */
export function fitLinear(observations: readonly Observation[], meter: Meter): number[] {
  const { columns, results: residuals } = centered(observations);
  const slopes = columns.map(() => 0);
  for (let sweep = 0; sweep < SWEEPS; sweep++) {
    for (const [input, column] of columns.entries()) {
      const spread = dot(column, column);
      if (spread === 0) continue;
      const change = (dot(column, residuals) / spread - RIDGE * slopes[input]) / (1 + RIDGE);
      slopes[input] += change;
      for (let at = 0; at < column.length; at++) residuals[at] -= change * column[at];
    }
  }
  meter.multiply(3 * SWEEPS * columns.length * residuals.length);
  return slopes;
}

/** The input that all but decides the results by itself, if any, and their slope on it. */
export function soleCause(observations: readonly Observation[]): { input: number; slope: number } | undefined {
  const { columns, results } = centered(observations);
  const explained = columns.map((column) => {
    const covariance = dot(column, results);
    return (covariance * covariance) / (dot(column, column) * dot(results, results)) || 0;
  });
  const most = Math.max(...explained);
  if (most < MOSTLY) return undefined;
  const input = explained.indexOf(most);
  return { input, slope: dot(columns[input], results) / dot(columns[input], columns[input]) };
}

const SWEEPS = 10;
/** Keeps an input that seldom varies from being given a steep slope by chance. */
const RIDGE = 0.1;
/** A share of the variance. */
const MOSTLY = 0.9;

function centered(observations: readonly Observation[]): { columns: number[][]; results: number[] } {
  const center = (values: number[]): number[] => {
    // Less the first, a constant is exactly 0.
    const { mean } = momentsOf(values.map((value) => value - values[0]));
    return values.map((value) => value - values[0] - mean);
  };
  const length = Math.max(0, ...observations.map(({ inputs }) => inputs.length));
  const columns = Array.from({ length }, (_, input) => center(observations.map(({ inputs }) => inputs[input] ?? 0)));
  return { columns, results: center(observations.map(({ result }) => result)) };
}

function dot(a: readonly number[], b: readonly number[]): number {
  let sum = 0;
  for (let at = 0; at < a.length; at++) sum += a[at] * b[at];
  return sum;
}
