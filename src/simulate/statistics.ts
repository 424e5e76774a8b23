import type { Game } from "../game/define-game.js";
import { mixedMeasure, nameClash, STEPS } from "../game/referee.js";
import { type Measure, PERCENTILES, type Report, textMeasure } from "../game/report.js";
import { meanInterval, wilson } from "./interval.js";
import { ALL_BITS, type Histogram, record, type Sample } from "./sample.js";

export { wilson };

/** The figures of a report, each with its 95% interval. The measures named in `show` get their spread too. */
export function summarize(
  game: Game,
  sample: Sample,
  show: readonly string[] = [],
): Pick<Report, "outcomes" | "endless" | "measures" | "tallies"> {
  const { games } = sample;
  const tallies = structuredClone(sample.tallies);
  for (const [name, { count }] of tallies) {
    if (sample.measures.has(name) || sample.texts.has(name)) throw nameClash(game, name);
    if (count < games) record(tallies, name, 0, games - count);
  }
  const shareOf = (count: number): Pick<Measure, "share"> => (count < games ? { share: count / games } : {});
  const texts = [...sample.texts].map(([name, counts]) => {
    if (sample.measures.has(name)) throw mixedMeasure(game, name);
    const count = [...counts.values()].reduce((a, b) => a + b);
    return [name, { ...textMeasure([...counts].map(([text, hits]) => [text, hits / games])), ...shareOf(count) }];
  });
  const measures = [...tallies, ...sample.measures].map(([name, histogram]) => {
    const { count, squares, bits } = histogram;
    const isShown = show.includes(name) || show.includes("*");
    const standardDeviation = Math.sqrt(squares / Math.max(1, count - 1));
    const measure = {
      ...estimate(histogram),
      ...shareOf(count),
      ...(isShown && { standardDeviation, percentiles: percentilesIn(histogram, count) }),
      ...((isShown || bits === ALL_BITS) && listed(histogram, games)),
    };
    return [name, measure];
  });
  return {
    outcomes: Object.fromEntries(game.outcomes.map((name, index) => [name, wilson(sample.outcomes[index], games)])),
    endless: 0,
    measures: Object.fromEntries([...measures, ...texts]),
    ...(tallies.size > 1 && { tallies: [...tallies.keys()].filter((name) => name !== STEPS) }),
  };
}

/** The values seen, each with its share of the games. */
export function listed(histogram: Histogram, games: number): Pick<Measure, "distribution" | "rounding"> {
  return {
    distribution: inOrder(histogram).map(([value, hits]) => [value, hits / games]),
    ...(histogram.bits < ALL_BITS && { rounding: 2 ** (1 - histogram.bits) }),
  };
}

/** Any of the games that the histogram lacks lie past all its values. */
export function percentilesIn(histogram: Histogram, games: number): Measure["percentiles"] {
  const { bits } = histogram;
  const counts = inOrder(histogram);
  const digits = Math.max(1, Math.round(bits * Math.log10(2)));
  const percentile = (percent: number): number | null => {
    let reached = 0;
    for (const [value, hits] of counts) {
      reached += hits;
      if (100 * reached >= percent * games) return bits === ALL_BITS ? value : Number(value.toPrecision(digits));
    }
    return null;
  };
  return Object.fromEntries(PERCENTILES.map((percent) => [percent, percentile(percent)]));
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

function inOrder({ counts }: Histogram): [value: number, games: number][] {
  return [...counts].sort(([a], [b]) => a - b);
}
