import { estimateOf, methodOf, quantityIn } from "../evaluate/quantity.js";
import type { Answer } from "../evaluate/question.js";
import { CYCLE_SPREAD, isPrecise, type Report } from "../game/report.js";
import { meanInterval, rarestSeen } from "../simulate/interval.js";
import { columnOf } from "../simulate/log.js";
import { addMoments, type Moments } from "../simulate/sample.js";

/** After, less before. */
export interface Change {
  /** `null` where either is infinite. */
  value: number | null;
  /** A 95% interval if either was simulated, and otherwise certain. `null` where there is no bound. */
  low: number | null;
  high: number | null;
  /** False if there may be no change at all. */
  isClear: boolean;
}

type Side = Pick<Answer, "report" | "logs">;

/** Exact figures agree to this, relatively, so a smaller change is none. */
const ROUNDING = 1e-9;

export function changeIn(name: string, before: Side, after: Side): Change {
  const [from, to] = [before, after].map(({ report }) => estimateOf(report, nameIn(report, name)));
  if (!Number.isFinite(from.value + to.value))
    return { value: null, low: null, high: null, isClear: !Object.is(from.value, to.value) };
  // Near certainty a chance rounds to 1, and the change shows only in what the other outcomes keep.
  const isHigh = from.against !== undefined && to.against !== undefined && from.against + to.against < 1;
  const [first, last] = isHigh ? [-Number(from.against), -Number(to.against)] : [from.value, to.value];
  const value = Math.abs(last - first) <= ROUNDING * Math.abs(first) ? 0 : last - first;
  if ([before, after].every(({ report }) => isPrecise(report) && methodOf(report, name) !== "simulation")) {
    const isLoose =
      from.against !== undefined && value !== 0 && (before.report.repliesCycle ?? after.report.repliesCycle);
    const doubt = isLoose ? CYCLE_SPREAD : 0;
    return { value, low: value - doubt, high: value + doubt, isClear: Math.abs(value) > doubt };
  }
  const { low, high } = gameByGame(name, before, after) ?? { low: to.low - from.high, high: to.high - from.low };
  const isBounded = Number.isFinite(high - low);
  return {
    value,
    low: Number.isFinite(low) ? low : null,
    high: Number.isFinite(high) ? high : null,
    isClear: isBounded ? low > 0 || high < 0 : value !== 0,
  };
}

/** A tally of a fight that never ends is compared by its rate. */
function nameIn({ measures }: Report, name: string): string {
  return measures[name]?.mean === null && measures[name].perStep !== undefined ? `${name}.perStep` : name;
}

/** Two simulations on the same dice share much of their luck, which taking each game's difference cancels. */
function gameByGame(name: string, before: Side, after: Side): { low: number; high: number } | undefined {
  // The logs have no column for a part of a distribution.
  if (before.logs === undefined || after.logs === undefined || quantityIn(after.report, name)) return undefined;
  const [from, to] = [columnOf(before.logs, name, 0), columnOf(after.logs, name, 0)];
  if (from.length !== to.length || from.includes(Number.NaN) || to.includes(Number.NaN)) return undefined;
  const differences: Moments = { count: 0, mean: 0, squares: 0, cubes: 0, min: Infinity, max: -Infinity };
  for (const [game, value] of to.entries()) {
    const difference = value - from[game];
    addMoments(differences, 1, difference, 0, 0);
    differences.min = Math.min(differences.min, difference);
    differences.max = Math.max(differences.max, difference);
  }
  const { min, max, mean, count } = differences;
  const isChance = Object.hasOwn(after.report.outcomes, name) || after.report.measures[name]?.isChance;
  if (min === max) {
    const unseen = isChance ? rarestSeen(count) : Number.POSITIVE_INFINITY;
    return { low: mean - unseen, high: mean + unseen };
  }
  // A game not yet seen could go the other way, even if all so far went one way.
  const farthest = Math.max(-min, max);
  return meanInterval(min === 0 || max === 0 ? { ...differences, min: -farthest, max: farthest } : differences);
}
