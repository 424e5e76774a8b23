import { xoroshiro128plusFromState } from "pure-rand/generator/xoroshiro128plus";
import type { RandomGenerator } from "pure-rand/types/RandomGenerator";
import { parseInteger, requireWithin } from "../base/values.js";

/** Checks a seed. With none given, picks one that is short enough to type again. */
export function resolveSeed(typed?: string | number): number {
  if (typed === undefined) return Math.floor(Math.random() * 1e9);
  return requireWithin(parseInteger(typed, "The seed"), { min: 0 }, "The seed");
}

/**
 * One stream of random numbers. Every bit of the seed and the stream is hashed into the generator's whole
 * state, because raw seeds 0, 1, 2… give patterned first rolls.
 */
export function generatorFor(seed: number, stream: number): RandomGenerator {
  const word = (lane: number): number => mix(mix(mix(mix(mix(lane) ^ seed) ^ (seed / 2 ** 32)) ^ stream) + lane);
  // The state must not be all zeros.
  return xoroshiro128plusFromState([word(1), word(2), word(3), word(4) | 1]);
}

/** A one-to-one scramble of 32 bits, with the constants of MurmurHash3's last step. */
function mix(bits: number): number {
  const first = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
  const second = Math.imul(first ^ (first >>> 13), 0xc2b2ae35);
  return second ^ (second >>> 16);
}
