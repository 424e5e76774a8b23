import { estimateOf } from "../evaluate/quantity.js";
import { isShortOnlyForStandIn } from "../game/floor.js";
import { goalName, goalScores } from "../game/goal.js";
import type { Report } from "../game/report.js";
import type { Target, Verdict } from "../game/targets.js";
import { figureName } from "./figure.js";
import { decimalsFor, formatNumber, roundBound } from "./number.js";

/** "Best play wins at least 0.9%.", where a stand-in's figure is a floor. It gives the cautious end of the range. */
export function describeFloor(report: Report): string | undefined {
  const { floor, outcomes, measures } = report;
  if (floor === undefined) return undefined;
  const name = goalName(floor);
  const side = "maximize" in floor ? "low" : "high";
  const isChance = Object.hasOwn(outcomes, name) || measures[name]?.isChance === true;
  // A seat that shares a draw has a score of its own, which the report lacks.
  if (goalScores(floor) !== undefined && report.strategies !== undefined) return undefined;
  const bound = estimateOf(report, name)[side] * (isChance ? 100 : 1);
  if (!Number.isFinite(bound)) return undefined;
  if (isChance && bound === (side === "low" ? 0 : 100)) return "The best play's odds are unknown.";
  const decimals = decimalsFor(bound, isChance ? (bound < 1 ? 1 : 2) : 3);
  const figure = `${formatNumber(roundBound(bound, decimals, side))}${isChance ? "%" : ""}`;
  if (name === "win" && side === "low" && isChance) return `Best play wins at least ${figure}.`;
  return `With best play, the ${figureName(report, name)} is at ${side === "low" ? "least" : "most"} ${figure}.`;
}

/** Whether a stand-in misses the target, and the best play might not. */
export function isUnsettled(report: Report, target: Target | Verdict): boolean {
  return report.standsIn === true && isShortOnlyForStandIn(report, target, estimateOf(report, target.name).value);
}

/** The strategy that a report is for, in a word. */
export function standInOf({ strategy, rival, strategies = {} }: Report): string {
  return strategy ?? rival ?? [...new Set(Object.values(strategies))].join(", ");
}
