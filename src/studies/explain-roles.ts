// Judges figures on the scale that runs from random play to good play.
import type { Use } from "../chain/policy.js";
import { estimateOf } from "../evaluate/quantity.js";
import { type Goal, goalName, goalScores, SCORE } from "../game/goal.js";
import type { Chance, Report } from "../game/report.js";

/**
 * `useless`: good play all but never picks it, and loses nothing without it. `spare`: it is picked, but others do as
 * well. `dominant`: it is missed, and taking it whenever it is open loses next to nothing. `vital`: half of what skill
 * gains goes with it.
 */
export type Role = "useless" | "spare" | "dominant" | "vital";

export interface Scale {
  goal: Goal;
  random: Report | undefined;
  good: Report;
}

/** Of the times that a choice is open, or of what skill gains. */
const NEXT_TO_NONE = 0.01;
const HARMLESS_HABIT = 0.03;

export function roleOf(use: Use & { without?: Report; always?: Report }, scale: Scale): Role | undefined {
  const { offered, forced, without, always } = use;
  if (offered > 0 && offered === forced) return undefined;
  const kept = without && shareOfTheWay(without, scale);
  const isMissed = without && differ(without, scale.good, scale.goal) && (kept ?? 0) < 1 - NEXT_TO_NONE;
  if (!isMissed && pickRate(use) < NEXT_TO_NONE) return "useless";
  // A simulation can't show that nothing is lost.
  if (!isMissed) return without && without.method !== "simulation" ? "spare" : undefined;
  if (always && (shareOfTheWay(always, scale) ?? 0) >= 1 - HARMLESS_HABIT) return "dominant";
  return typeof kept === "number" && kept <= 0.5 ? "vital" : undefined;
}

/** Nothing, if the seat of this name had no decision. */
export function strategyOf({ strategy, rival, strategies }: Report, seat: string): string | undefined {
  if (strategies !== undefined) return Object.hasOwn(strategies, seat) ? strategies[seat] : undefined;
  return seat === "rival" ? rival : strategy;
}

/** A report on several seats has no one score, so it is given that of the seat with this goal. */
export function withScore(report: Report, goal: Goal): Report {
  const scores = Object.entries(goalScores(goal) ?? {});
  if (scores.length === 0 || report.strategies === undefined) return report;
  const sumOf = (ifGood: keyof Chance, ifBad = ifGood): number =>
    scores.reduce((sum, [outcome, score]) => sum + score * report.outcomes[outcome][score > 0 ? ifGood : ifBad], 0);
  const isRanged = report.method === "bounded" || report.method === "simulation";
  const score = {
    mean: sumOf("probability"),
    ...(isRanged && { low: sumOf("low", "high"), high: sumOf("high", "low") }),
  };
  return { ...report, measures: { ...report.measures, [SCORE]: score } };
}

/** How often good play takes a choice when it could take another. */
export function pickRate({ offered, taken, forced }: Use): number {
  return offered > forced ? (taken - forced) / (offered - forced) : 0;
}

/** 0 at random play and 1 at good play. */
export function shareOfTheWay(report: Report, { goal, random, good }: Scale): number | null {
  if (random === undefined || !differ(random, good, goal)) return null;
  const [from, at, to] = [random, report, good].map((one) => estimateOf(one, goalName(goal)).value);
  const share = (at - from) / (to - from);
  return Number.isFinite(share) ? share : null;
}

/** By the goal, and by more than rounding or the luck of a simulation. */
export function differ(one: Report, other: Report, goal: Goal): boolean {
  const [a, b] = [one, other].map((report) => estimateOf(report, goalName(goal)));
  if (!Number.isFinite(a.value - b.value)) return a.value !== b.value;
  const doubt = Math.hypot(...[a, b].map(({ low, high }) => (Number.isFinite(high - low) ? (high - low) / 2 : 0)));
  return Math.abs(a.value - b.value) > doubt + 1e-9 * Math.max(Math.abs(a.value), Math.abs(b.value));
}
