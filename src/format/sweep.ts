import { describeOtherTexts, estimateOf, isUnreported, quantityIn, subjectIn } from "../evaluate/quantity.js";
import { seatOutcomes } from "../game/evenness.js";
import { STEPS } from "../game/referee.js";
import type { Report } from "../game/report.js";
import { isChance } from "../game/targets.js";
import type { Rules } from "../rules/rule.js";
import type { Sweep } from "../studies/sweep.js";
import { type Figure, formatChance, formatEndless, formatGiven, isOnlyEnd } from "./chance.js";
import { changeFigure } from "./compare.js";
import { figureName, namedFigure } from "./figure.js";
import { formatNumber, formatPercent } from "./number.js";
import { describeBasis, describeMethods, fightsWith, methodLabels } from "./report.js";
import { describeValues, formatRuleValue, ruleColumns } from "./rule.js";
import { bars, type Column, columnsFor, type HeatMap, type Section, type Summary } from "./summary.js";

/** How a sweep's figures are laid along a bar, an axis or a run of colors. */
export interface SweepScale {
  isChance: boolean;
  /** Chances that are all tiny would look like nothing on an even scale. */
  isLogarithmic: boolean;
  low: number;
  high: number;
  /** Where a figure falls, from 0 to 1. */
  share(value: number): number;
  /** The figure that falls there, in a few characters. */
  labelAt(share: number): string;
}

const TINY_CHANCE = 0.01;
const BAR_WIDTH = 30;

/** A table with bars for one rule, and heat maps for two. */
export function sweepSummary(declared: Rules, sweep: Sweep): Summary {
  const { axes, points, usual, show, alsoShow = [] } = sweep;
  const [varied, moved] = [axes.map(({ rule }) => rule), followers(sweep)];
  const scale = sweepScale(sweep);
  const key = scale.isLogarithmic && `The bars run from ${scale.labelAt(0)} to ${scale.labelAt(1)} on a log scale.`;
  const mapOf = (name: string): Section => ({
    lines: [name !== show && `The ${figureName(points[0], name)}:`],
    heatMap: sweepHeatMap(declared, { ...sweep, show: name }),
  });
  const fixed = Object.entries(points[0].rules).filter(([name]) => ![...varied, ...moved].includes(name));
  return {
    rules: Object.fromEntries(fixed),
    basis: [
      `The ${describeSweep(sweep)}. ${describeMethods(points)}`,
      ...[show, ...alsoShow].map((name) => describeOtherTexts(points, name)),
      usual &&
        `Changes are from the usual ${describeValues(declared, { [varied[0]]: usual.rules[varied[0]] })}, which gives ${namedFigure(usual, show).text}.`,
      axes.length > 1 && moved.length > 0 && `The rest of 100% goes to ${moved.join(" and ")}.`,
      ...describeBasis(points),
    ],
    sections: axes.length > 1 ? [show, ...alsoShow].map(mapOf) : [{ table: sweepTable(declared, sweep), notes: [key] }],
  };
}

/** "chance of win, by hit and health". */
export function describeSweep({ axes, points: [first], show }: Sweep): string {
  const fights = first.given ? ` in the fights ${fightsWith(first)}` : "";
  return `${figureName(first, show)}${fights}, by ${axes.map(({ rule }) => rule).join(" and ")}`;
}

/** A sweep's points in the order of its ranking, if it has one, each with its change as people read it. */
export function rankedPoints({ axes: [{ rule }], points, ranking, usual, show }: Sweep): Map<Report, Figure> {
  if (ranking === undefined) return new Map(points.map((point) => [point, { text: "" }]));
  const byValue = new Map(points.map((point) => [point.rules[rule], point]));
  return new Map(
    ranking.map(({ value, change }) => {
      const point = byValue.get(value) as Report;
      return [point, usual && change ? changeFigure([usual, point], show, change) : { text: usual ? "usual" : "" }];
    }),
  );
}

export function sweepTable(declared: Rules, sweep: Sweep): Column[] {
  const { axes, usual, show, alsoShow = [] } = sweep;
  const changes = rankedPoints(sweep);
  const points = [...changes.keys()];
  const { figures, asides, withIntervals } = columnsFor(points);
  // One seat's chance doesn't tell the others'.
  const seats = Object.hasOwn(points[0].strategies ?? {}, show) ? points.flatMap(seatOutcomes) : [];
  const others = [...new Set([...seats, ...alsoShow, STEPS])].filter((name) => name !== show);
  const { share } = sweepScale(sweep);
  const shares = points.map((point) => share(estimateOf(point, show).value));
  const shareColumn = (name: string): Column[] => {
    const shareIn = (point: Report): number => point.measures[quantityIn(point, name)?.measure ?? name]?.share ?? 1;
    const isPartly = points.some((point) => shareIn(point) < 1);
    return isPartly ? [figures("reported by", (point) => formatPercent(shareIn(point)))] : [];
  };
  return [
    ...ruleColumns(declared, [...axes.map(({ rule }) => rule), ...followers(sweep)], points),
    ...withIntervals(show, (point) => namedFigure(point, show)),
    ...(usual ? withIntervals("Change", (point) => changes.get(point) as Figure) : []),
    ...shareColumn(show),
    bars(shares, usual ? BAR_WIDTH / 2 : BAR_WIDTH, 1),
    ...others.flatMap((name) => [figures(name, (point) => namedFigure(point, name).text), ...shareColumn(name)]),
    ...(points[0].given ? [figures(`${points[0].given.name}, of all fights`, formatGiven)] : []),
    ...(points.some(({ endless }) => endless > 0) ? [figures("never ends", formatEndless)] : []),
    asides("", methodLabels(points)),
  ];
}

export function sweepHeatMap(declared: Rules, sweep: Sweep): HeatMap {
  const { axes, points, show } = sweep;
  const scale = sweepScale(sweep);
  const [rows, columns] = axes.map(({ rule, values }) => values.map((value) => formatRuleValue(declared[rule], value)));
  const reports = new Map(points.map((point) => [JSON.stringify(axes.map(({ rule }) => point.rules[rule])), point]));
  const cells = axes[0].values.map((row) =>
    axes[1].values.map((column) => {
      const point = reports.get(JSON.stringify([row, column]));
      return point && { text: cellText(point, show, scale), share: scale.share(estimateOf(point, show).value) };
    }),
  );
  const margin: Column[] = [{ heading: axes[0].rule, cells: rows, kind: "figures" }];
  return { margin, across: axes[1].rule, labels: columns, cells, edges: [0.2, 0.4, 0.6, 0.8], labelAt: scale.labelAt };
}

export function sweepScale({ points, show }: Sweep): SweepScale {
  const ofChances = isChance(subjectIn(points, show));
  const values = points.map((point) => estimateOf(point, show).value).filter(Number.isFinite);
  const most = values.reduce((a, b) => Math.max(a, b), 0);
  const isLogarithmic = ofChances && most > 0 && most < TINY_CHANCE;
  const least = values.reduce((a, b) => (isLogarithmic && b === 0 ? a : Math.min(a, b)), isLogarithmic ? most : 0);
  const [low, high] = isLogarithmic
    ? [10 ** (Math.ceil(Math.log10(least)) - 1), 10 ** Math.ceil(Math.log10(most))]
    : [least, ofChances || most === least ? least + 1 : most];
  const [from, to] = isLogarithmic ? [Math.log(low), Math.log(high)] : [low, high];
  return {
    isChance: ofChances,
    isLogarithmic,
    low,
    high,
    share: (value) => Math.max(0, Math.min(1, ((isLogarithmic ? Math.log(value) : value) - from) / (to - from))),
    labelAt(share) {
      const place = from + share * (to - from);
      return shortFigure(isLogarithmic ? Math.exp(place) : place, ofChances);
    },
  };
}

/** The rules that are no axis, but moved to keep a sum at 100%. */
export function followers({ axes, points }: Sweep): string[] {
  const others = Object.keys(points[0].rules).filter((name) => axes.every(({ rule }) => rule !== name));
  return others.filter((name) => points.some(({ rules }) => rules[name] !== points[0].rules[name]));
}

/** A figure for one cell of a heat map: "49%", "<1%", "9e-77", "12.5". */
function cellText(report: Report, show: string, { isChance, isLogarithmic }: SweepScale): string {
  const { value, low, high, against } = estimateOf(report, show);
  if (isUnreported(report, show)) return "none";
  if (!isChance) return shortFigure(value, false);
  if (high === 0) return "0%";
  if (isLogarithmic) return value === 0 ? `<${high.toExponential(0)}` : value.toExponential(0);
  const isCertain = Object.hasOwn(report.outcomes, show)
    ? isOnlyEnd(report, show)
    : against === 0 || (low === 1 && !quantityIn(report, show));
  return formatPercent(Math.max(Number.MIN_VALUE, Math.min(value, isCertain ? 1 : 0.999)), 0);
}

function shortFigure(value: number, isChance: boolean): string {
  if (!isChance) return Number.isFinite(value) ? formatNumber(value, 3) : "∞";
  return value === 1 ? "100%" : formatChance(value, 2);
}
