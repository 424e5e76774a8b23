import { LIMITS } from "../base/limits.js";
import type { Choosing } from "../game/players.js";

/** What some simulated games showed. Plain data, so that it can cross between threads. */
export interface Sample extends Choosing {
  games: number;
  /** Games for each of the game's outcomes, in their order. */
  outcomes: number[];
  /** Read from `measures()`: a game that doesn't report one isn't counted for it. */
  measures: Map<string, Spread>;
  /** `steps` and the tallies: a game that doesn't touch one counts as 0, which is filled in for the report. */
  tallies: Map<string, Spread>;
  /** The decisions at which `best` found no solved position. */
  unsolved: number;
}

/** The values that one measure took. */
export interface Spread {
  count: number;
  mean: number;
  /** The sum of squared distances from the mean. */
  squares: number;
  /** Every value was a boolean. */
  isChance: boolean;
  /** Games by value, until there are too many values to list. */
  counts: Map<number, number> | undefined;
}

export function emptySample(outcomes: number): Sample {
  return {
    games: 0,
    outcomes: new Array(outcomes).fill(0),
    measures: new Map(),
    tallies: new Map(),
    playerChose: false,
    rivalChose: false,
    isSimultaneous: false,
    unsolved: 0,
  };
}

/** Records that `games` games gave the measure `name` this value. */
export function record(spreads: Map<string, Spread>, name: string, value: number | boolean, games = 1): void {
  const spread = spreadOf(spreads, name);
  spread.isChance &&= typeof value === "boolean";
  addMoments(spread, games, Number(value), 0);
  addCount(spread, Number(value), games);
}

export function mergeSample(into: Sample, from: Sample): void {
  into.games += from.games;
  for (const [index, games] of from.outcomes.entries()) into.outcomes[index] += games;
  mergeSpreads(into.measures, from.measures);
  mergeSpreads(into.tallies, from.tallies);
  into.playerChose ||= from.playerChose;
  into.rivalChose ||= from.rivalChose;
  into.isSimultaneous ||= from.isSimultaneous;
  into.unsolved += from.unsolved;
}

function mergeSpreads(into: Map<string, Spread>, from: Map<string, Spread>): void {
  for (const [name, { count, mean, squares, isChance, counts }] of from) {
    const spread = spreadOf(into, name);
    spread.isChance &&= isChance;
    addMoments(spread, count, mean, squares);
    if (counts === undefined) spread.counts = undefined;
    else for (const [value, games] of counts) addCount(spread, value, games);
  }
}

function spreadOf(spreads: Map<string, Spread>, name: string): Spread {
  let spread = spreads.get(name);
  if (spread === undefined) {
    spread = { count: 0, mean: 0, squares: 0, isChance: true, counts: new Map() };
    spreads.set(name, spread);
  }
  return spread;
}

/** Pools two groups by the distance between their means, which stays accurate when the values are large. */
function addMoments(spread: Spread, count: number, mean: number, squares: number): void {
  const share = count / (spread.count + count);
  const distance = mean - spread.mean;
  spread.squares += squares + distance * distance * spread.count * share;
  spread.mean += distance * share;
  spread.count += count;
}

function addCount(spread: Spread, value: number, games: number): void {
  if (spread.counts === undefined) return;
  spread.counts.set(value, (spread.counts.get(value) ?? 0) + games);
  if (spread.counts.size > LIMITS.distributionValues) spread.counts = undefined;
}
