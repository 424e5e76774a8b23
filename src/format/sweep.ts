import { estimateOf, subjectIn } from "../evaluate/quantity.js";
import type { Report } from "../game/report.js";
import { isChance } from "../game/targets.js";
import type { Sweep } from "../studies/sweep.js";
import { formatChance, isOnlyEnd } from "./chance.js";
import { formatCount, formatNumber } from "./number.js";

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
export function cellText(report: Report, show: string, { isChance, isLogarithmic }: SweepScale): string {
  const { value, low, high } = estimateOf(report, show);
  if (!isChance) return shortFigure(value, false);
  if (high === 0) return "0%";
  if (isLogarithmic) return value === 0 ? `<${high.toExponential(0)}` : value.toExponential(0);
  if (value < 0.005) return "<1%";
  const isCertain = Object.hasOwn(report.outcomes, show) ? isOnlyEnd(report, show) : low === 1;
  return value >= 0.995 && !isCertain ? ">99%" : `${Math.round(value * 100)}%`;
}

/** How some reports were found, in one line. */
export function describeMethods(reports: readonly Report[]): string {
  const count = (method: Report["method"]): number => reports.filter((report) => report.method === method).length;
  const simulated = reports.filter(({ method }) => method === "simulation");
  const { games = 0, seed } = simulated.toSorted((a, b) => Number(a.games) - Number(b.games))[0] ?? {};
  const each = `${simulated.some((report) => report.games !== games) ? "at least " : ""}${formatCount(games, "game")} each`;
  const parts = [
    [count("exact"), "exact"],
    [count("bounded"), "bounded"],
    [count("simulation"), `simulated (${each}, seed ${seed}, 95% intervals)`],
  ].filter(([points]) => points !== 0);
  const methods = parts.length === 1 ? `all ${parts[0][1]}` : parts.map((part) => part.join(" ")).join(", ");
  return `${formatCount(reports.length, "point")}, ${methods}.`;
}

function shortFigure(value: number, isChance: boolean): string {
  if (!isChance) return Number.isFinite(value) ? formatNumber(value, 3) : "∞";
  return value === 1 ? "100%" : formatChance(value, 2);
}
