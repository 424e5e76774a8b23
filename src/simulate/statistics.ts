import type { Game } from "../game/define-game.js";
import { nameClash } from "../game/referee.js";
import { type Measure, PERCENTILES, type Report } from "../game/report.js";
import { meanInterval, wilson } from "./interval.js";
import { ALL_BITS, type Histogram, record, type Sample } from "./sample.js";

export { wilson };

/** The figures of a report, each with its 95% interval. The measures named in `show` get their spread too. */
export function summarize(
  game: Game,
  sample: Sample,
  show: readonly string[] = [],
): Pick<Report, "outcomes" | "endless" | "measures"> {
  const { games } = sample;
  const tallies = structuredClone(sample.tallies);
  for (const [name, { count }] of tallies) {
    if (sample.measures.has(name)) throw nameClash(game, name);
    if (count < games) record(tallies, name, 0, games - count);
  }
  const measures = [...tallies, ...sample.measures].map(([name, histogram]) => {
    const counts = [...histogram.counts].sort(([a], [b]) => a - b);
    const measure = {
      ...estimate(histogram),
      ...((show.includes(name) || show.includes("*")) && details(histogram, counts)),
    };
    if (histogram.bits === ALL_BITS) measure.distribution = counts.map(([value, hits]) => [value, hits / games]);
    return [name, measure];
  });
  return {
    outcomes: Object.fromEntries(game.outcomes.map((name, index) => [name, wilson(sample.outcomes[index], games)])),
    endless: 0,
    measures: Object.fromEntries(measures),
  };
}

function estimate(histogram: Histogram): Measure {
  const { count, mean, min, max, isChance, counts } = histogram;
  if (isChance) {
    const { probability, low, high } = wilson(counts.get(1) ?? 0, count);
    return { mean: probability, low, high, isChance };
  }
  // A measure that never varied says nothing of how large a rare exception might be.
  if (min === max) return { mean, low: null, high: null };
  const { low, high } = meanInterval(histogram);
  return low < high ? { mean, low, high } : { mean, low: null, high: null };
}

function details({ count, squares, bits }: Histogram, counts: readonly [number, number][]): Partial<Measure> {
  const digits = Math.max(1, Math.round(bits * Math.log10(2)));
  const percentile = (percent: number): number => {
    let games = 0;
    for (const [value, hits] of counts) {
      games += hits;
      if (100 * games >= percent * count) return bits === ALL_BITS ? value : Number(value.toPrecision(digits));
    }
    throw new Error("The counts add up to fewer games than were recorded.");
  };
  return {
    standardDeviation: Math.sqrt(squares / Math.max(1, count - 1)),
    percentiles: Object.fromEntries(PERCENTILES.map((percent) => [percent, percentile(percent)])),
  };
}
