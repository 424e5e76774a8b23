// 95% intervals for what was simulated. They must hold where a thing came up once or twice, too.
import type { Chance } from "../game/report.js";
import { addMoments, type Moments } from "./sample.js";

/** 95% of a normal distribution lies within this many standard deviations of its mean. */
const Z = 1.959963984540054;
/** The rates at which this many hits or more come one time in twenty. */
const LEAST_RATES = [0, 0.0512, 0.355, 0.817];
/** The least at which the coverage test holds for payouts that differ tenfold. */
const STRETCH = 5;

/** Wilson's score interval, with Brown, Cai and DasGupta's mend for the first few hits, where it starts too high. */
export function wilson(hits: number, games: number): Chance {
  const center = (hits + (Z * Z) / 2) / (games + Z * Z);
  const reach = (Z * Math.sqrt((hits * (games - hits)) / games + (Z * Z) / 4)) / (games + Z * Z);
  const least = (count: number): number => (LEAST_RATES[count] ?? count) / games;
  return {
    probability: hits / games,
    low: hits === 0 ? 0 : Math.min(center - reach, least(hits)),
    high: hits === games ? 1 : Math.max(center + reach, 1 - least(games - hits)),
  };
}

/**
 * Each end allows for one more game, as far out on that side as any seen, and for any weighting of the games: a
 * Bayesian bootstrap. On values of 0 and 1 that is Clopper and Pearson's interval, and on many it is the usual one.
 * Where a few games make all the spread, the largest payout may be yet to come, so the extra game lies farther out.
 */
export function meanInterval(moments: Moments): { low: number; high: number } {
  const { mean, squares, cubes, min, max } = moments;
  // From 1, where one game far above the rest makes all the spread, through 0 to -1.
  const lopsidedness = cubes / squares ** 1.5;
  const end = (farthest: number, side: number): number => {
    const extra = mean + (farthest - mean) * (1 + STRETCH * Math.max(0, side * lopsidedness));
    const withExtra = { ...moments };
    addMoments(withExtra, 1, extra, 0, 0);
    return weightedMeanAt(withExtra, side * Z);
  };
  return { low: end(min, -1), high: end(max, 1) };
}

/** A thing with more than this chance would have come up, 19 times in 20. */
export function rarestSeen(games: number): number {
  return -Math.expm1(Math.log(0.05) / games);
}

/** A quantile of the mean under uniformly random weights, from its first three moments (Wilson and Hilferty). */
function weightedMeanAt({ count, mean, squares, cubes }: Moments, z: number): number {
  const deviation = Math.sqrt(squares / (count * (count + 1)));
  const skew = (2 * cubes) / (count * (count + 1) * (count + 2)) / deviation ** 3;
  const step = z / 6 - skew / 36;
  return mean + 2 * deviation * step * (3 + 3 * skew * step + (skew * step) ** 2);
}
