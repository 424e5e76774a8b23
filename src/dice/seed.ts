import { uniformInt } from "pure-rand/distribution/uniformInt";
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

/**
 * What `uniformInt` gives, but in whole-number arithmetic where that fits. Its floating-point remainder is slow, and
 * a result that is stored as a float slows every field that it is put in.
 */
export function wholeBetween(generator: RandomGenerator, low: number, high: number): number {
  if ((low | 0) !== low || (high | 0) !== high || high - low >= 2 ** 30) return uniformInt(generator, low, high);
  const size = (high - low + 1) >>> 0;
  for (;;) {
    const word = (generator.next() ^ (1 << 31)) >>> 0;
    const rest = (word % size) | 0;
    // The last run of words is too short to hold every result, and is passed over.
    if (word - rest + size <= 2 ** 32) return (low + rest) | 0;
  }
}

/** A one-to-one scramble of 32 bits, with the constants of MurmurHash3's last step. */
function mix(bits: number): number {
  const first = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
  const second = Math.imul(first ^ (first >>> 13), 0xc2b2ae35);
  return second ^ (second >>> 16);
}
