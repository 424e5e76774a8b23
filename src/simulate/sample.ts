import { FairfightError, grouped, quote } from "../base/error.js";
import { LIMITS } from "../base/limits.js";
import type { Choosing } from "../game/players.js";

/** What some simulated games showed. Plain data, so that it can cross between threads. */
export interface Sample extends Choosing {
  games: number;
  /** Games for each of the game's outcomes, in their order. */
  outcomes: number[];
  /** Read from `measures()`: a game that doesn't report one isn't counted for it. */
  measures: Map<string, Histogram>;
  /** Those of them that are texts: the games with each text. */
  texts: Map<string, Map<string, number>>;
  /** `steps` and the tallies: a game that doesn't touch one counts as 0, which is filled in for the report. */
  tallies: Map<string, Histogram>;
  /** The decisions at which `best` found no solved position. */
  unsolved: number;
  /** Those of the games that met the condition, if there is one. */
  given?: Sample;
  /** The cells that the games read, if that was asked. */
  cellsRead?: string[];
}

export interface Moments {
  count: number;
  mean: number;
  /** The sums of the squared and the cubed distances from the mean. */
  squares: number;
  cubes: number;
  min: number;
  max: number;
}

/** The values that one measure took. */
export interface Histogram extends Moments {
  /** Every value was a boolean. */
  isChance: boolean;
  /** Games by value. Where there are too many values to list, each is cut short to `bits` binary digits. */
  counts: Map<number, number>;
  bits: number;
}

export const ALL_BITS = 53;

export function emptySample(outcomes: number): Sample {
  return {
    games: 0,
    outcomes: new Array(outcomes).fill(0),
    measures: new Map(),
    texts: new Map(),
    tallies: new Map(),
    chose: [],
    isSimultaneous: false,
    hasView: false,
    unsolved: 0,
  };
}

/** Records that `games` games gave the measure `name` this value. */
export function record(histograms: Map<string, Histogram>, name: string, value: number | boolean, games = 1): void {
  const histogram = histogramOf(histograms, name);
  histogram.isChance &&= typeof value === "boolean";
  addMoments(histogram, games, Number(value), 0, 0);
  widen(histogram, Number(value), Number(value));
  addCount(histogram, Number(value), games);
}

export function recordText({ texts }: Sample, name: string, text: string, games = 1): void {
  const counts = texts.get(name) ?? new Map<string, number>();
  texts.set(name, counts.set(text, (counts.get(text) ?? 0) + games));
  if (counts.size > LIMITS.shownValues)
    throw new FairfightError(
      `The measure ${quote(name)} has more than ${grouped(LIMITS.shownValues)} different texts.`,
    );
}

export function mergeSample(into: Sample, from: Sample): void {
  into.games += from.games;
  for (const [index, games] of from.outcomes.entries()) into.outcomes[index] += games;
  mergeHistograms(into.measures, from.measures);
  mergeHistograms(into.tallies, from.tallies);
  for (const [seat, hasChosen] of from.chose.entries()) into.chose[seat] ||= hasChosen;
  into.isSimultaneous ||= from.isSimultaneous;
  into.hasView ||= from.hasView;
  into.unsolved += from.unsolved;
  if (from.cellsRead) into.cellsRead = [...new Set([...(into.cellsRead ?? []), ...from.cellsRead])];
  for (const [name, counts] of from.texts) for (const [text, games] of counts) recordText(into, name, text, games);
  if (from.given === undefined) return;
  into.given ??= emptySample(into.outcomes.length);
  mergeSample(into.given, from.given);
}

/** Pools two groups by the distance between their means, which stays accurate when the values are large. */
export function addMoments(into: Moments, count: number, mean: number, squares: number, cubes: number): void {
  const share = count / (into.count + count);
  const distance = mean - into.mean;
  const between = distance * distance * into.count * share;
  into.cubes += cubes + distance * (between * (1 - 2 * share) + 3 * ((1 - share) * squares - share * into.squares));
  into.squares += squares + between;
  into.mean += distance * share;
  into.count += count;
}

function mergeHistograms(into: Map<string, Histogram>, from: Map<string, Histogram>): void {
  for (const [name, { count, mean, squares, cubes, min, max, isChance, counts, bits }] of from) {
    const histogram = histogramOf(into, name);
    histogram.isChance &&= isChance;
    addMoments(histogram, count, mean, squares, cubes);
    widen(histogram, min, max);
    if (bits < histogram.bits) recount(histogram, bits);
    for (const [value, games] of counts) addCount(histogram, value, games);
  }
}

function histogramOf(histograms: Map<string, Histogram>, name: string): Histogram {
  let histogram = histograms.get(name);
  if (histogram === undefined) {
    const [min, max] = [Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY];
    histogram = {
      count: 0,
      mean: 0,
      squares: 0,
      cubes: 0,
      min,
      max,
      isChance: true,
      counts: new Map(),
      bits: ALL_BITS,
    };
    histograms.set(name, histogram);
  }
  return histogram;
}

function widen(histogram: Histogram, min: number, max: number): void {
  if (min < histogram.min) histogram.min = min;
  if (max > histogram.max) histogram.max = max;
}

function addCount(histogram: Histogram, value: number, games: number): void {
  const { counts, bits } = histogram;
  const key = bits === ALL_BITS ? value : cutShort(value, bits);
  counts.set(key, (counts.get(key) ?? 0) + games);
  if (counts.size > LIMITS.distributionValues) recount(histogram, bits - 2);
}

function recount(histogram: Histogram, bits: number): void {
  const { counts } = histogram;
  histogram.counts = new Map();
  histogram.bits = bits;
  for (const [value, games] of counts) addCount(histogram, value, games);
}

const view = new DataView(new ArrayBuffer(8));

/** Cutting twice is the same as cutting once, so the counts don't depend on how the games were shared out. */
function cutShort(value: number, bits: number): number {
  const dropped = ALL_BITS - bits;
  view.setFloat64(0, value);
  view.setInt32(4, dropped < 32 ? view.getInt32(4) & (-1 << dropped) : 0);
  if (dropped > 32) view.setInt32(0, view.getInt32(0) & (-1 << (dropped - 32)));
  return view.getFloat64(0);
}
