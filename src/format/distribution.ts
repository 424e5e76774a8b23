import { sum } from "../dice/distribution.js";
import { goalName, SCORE } from "../game/goal.js";
import { isPrecise, meansIn, type Report, textsOf } from "../game/report.js";
import { formatShare } from "./chance.js";
import { type Bucket, histogram } from "./histogram.js";
import { formatCount, formatNumber } from "./number.js";

/** A bar of a measure's chart, with its figures as people read them. */
export interface Bar extends Pick<Bucket, "label" | "chance"> {
  chanceText: string;
}

export interface DistributionRow extends Bucket, Bar {
  /** The chance of this bar or a lower one. */
  atMostText: string;
}

const MOST_UNASKED_CHARTS = 2;
const PERCENTILES_TOLD = [10, 25, 50, 75, 90, 99];
/** A tail this thin reads as the same "at most" in every row. */
const THIN_TAIL = 1e-4;
/** A list that was cut off lacks more than this, and rounding loses less. */
const ROUNDING = 2e-14;

/** The measures that were named in `show`. */
export function shownMeasures({ measures }: Report): string[] {
  return Object.keys(measures).filter((name) => measures[name].percentiles !== undefined);
}

/** The few measures worth a chart when none was asked for: the goal's first. */
export function chartedMeasures({ measures, goal }: Report): string[] {
  const isWorthIt = (name: string): boolean =>
    name !== SCORE && !measures[name]?.isChance && (measures[name]?.distribution?.length ?? 0) > 1;
  const names = new Set([...(goal ? [goalName(goal)] : []), ...meansIn({ measures })]);
  return [...names].filter(isWorthIt).slice(0, MOST_UNASKED_CHARTS);
}

export function distributionRows(whole: Report, name: string, most: number, digits?: number): DistributionRow[] {
  const { distribution = [], games } = whole.measures[name];
  const report: Report = games === undefined ? whole : { ...whole, method: "simulation", games, given: undefined };
  const buckets = withTailGathered(histogram(distribution, most));
  let atMost = 0;
  return buckets.map((bucket, index) => {
    atMost += bucket.chance;
    const isAll = isPrecise(report) && index === buckets.length - 1 && atMost > 1 - ROUNDING;
    const atMostText = isAll ? "100%" : formatShare(report, Math.min(1, atMost), digits);
    return {
      ...bucket,
      chanceText: isAll && index === 0 ? "100%" : formatShare(report, bucket.chance, digits),
      atMostText,
    };
  });
}

/** For a measure that is a text: its likeliest values, and the rest as one. */
export function textRows(report: Report, name: string, most: number, digits?: number): Bar[] {
  const texts = textsOf(report.measures[name]).map(([text, chance]) => ({ label: text || "(empty)", chance }));
  const rest = texts.length > most ? texts.splice(most - 1) : [];
  if (rest.length > 0)
    texts.push({ label: `(${formatCount(rest.length, "other")})`, chance: sum(rest.map(({ chance }) => chance)) });
  const isAll = isPrecise(report) && texts.length === 1 && report.measures[name].share === undefined;
  return texts.map((row) => ({ ...row, chanceText: isAll ? "100%" : formatShare(report, row.chance, digits) }));
}

/** "in the 41.7% of fights that report it", for a measure that only some do. */
export function describeShare(report: Report, name: string): string | undefined {
  const { share } = report.measures[name] ?? {};
  return share ? `in the ${formatShare(report, share)} of fights that report it` : undefined;
}

/** The same for a text, whose chances are of all fights. */
export function describeTextShare(report: Report, name: string): string | undefined {
  const { share } = report.measures[name];
  if (share === 0) return `No fight reports ${name}.`;
  return share === undefined ? undefined : `Only ${formatShare(report, share)} of fights report ${name}.`;
}

/** "Standard deviation 114.009. Percentiles: 10th 509, 25th 575, median 654, …" for a measure named in `show`. */
export function describeSpread(report: Report, name: string): string {
  const { measures, endless } = report;
  const { standardDeviation, percentiles = {}, games, share } = measures[name];
  const deviation = standardDeviation ?? undefined;
  const told = PERCENTILES_TOLD.map((percent) => {
    const value = percentiles[percent] ?? undefined;
    return `${percent === 50 ? "median" : `${percent}th`} ${value === undefined ? (endless > 0 && share === undefined ? "never" : "not known") : formatNumber(value)}`;
  });
  const spread =
    deviation === undefined ? "" : `Standard deviation ${formatNumber(deviation, isPrecise(report) ? undefined : 3)}. `;
  const source = games === undefined ? describeShare(report, name) : `in ${formatCount(games, "simulated game")}`;
  return `${spread}Percentiles${source ? ` ${source}` : ""}: ${told.join(", ")}.`;
}

function withTailGathered(buckets: Bucket[]): Bucket[] {
  const first = buckets.findIndex(({ atLeast }) => atLeast < THIN_TAIL * buckets[0].atLeast);
  if (first < 0 || buckets.length - first < 3) return buckets;
  const { low, atLeast } = buckets[first];
  const { high } = buckets[buckets.length - 1];
  return [...buckets.slice(0, first), { label: `${formatNumber(low)} or more`, low, high, chance: atLeast, atLeast }];
}
