import { generatorFor } from "../dice/seed.js";

/** Gives numbers from 0 up to 1. */
export type Uniform = () => number;

export function seededUniform(seed: number, stream: number): Uniform {
  const generator = generatorFor(seed, stream);
  return () => (generator.next() >>> 0) / 2 ** 32;
}

/** The index at which the running total of some weights passes `target`. */
export function indexAt(weights: ArrayLike<number>, target: number): number {
  let last = 0;
  let rest = target;
  for (let index = 0; index < weights.length && rest >= 0; index++) {
    if (weights[index] > 0) last = index;
    rest -= weights[index];
  }
  return last;
}
