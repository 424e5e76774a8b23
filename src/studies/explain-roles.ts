// Judges figures on the scale that runs from random play to good play.
import type { Use } from "../chain/policy.js";
import { estimateOf } from "../evaluate/quantity.js";
import { type Goal, goalName } from "../game/goal.js";
import type { Report } from "../game/report.js";

/**
 * `useless`: good play all but never picks it, and loses nothing without it. `spare`: it is picked, but others do as
 * well. `dominant`: it is picked nearly whenever it is open. `vital`: half of what skill gains goes with it.
 */
export type Role = "useless" | "spare" | "dominant" | "vital";

export interface Scale {
  goal: Goal;
  random: Report | undefined;
  good: Report;
}

const SELDOM = 0.01;
const NEARLY_ALWAYS = 0.95;
/** A choice is not missed if play without it keeps this share of what skill gains. */
const UNMISSED = 0.99;

export function roleOf(
  { offered, taken, forced, without }: Use & { without?: Report },
  scale: Scale,
): Role | undefined {
  // Good play may never come to where it competes.
  const rate = offered > forced ? (taken - forced) / (offered - forced) : undefined;
  if (rate === undefined)
    return offered === 0 && without && !differ(without, scale.good, scale.goal) ? "useless" : undefined;
  const kept = without && shareOfTheWay(without, scale);
  const isMissed = without && differ(without, scale.good, scale.goal) && (kept ?? 0) < UNMISSED;
  if (rate < SELDOM && !isMissed) return "useless";
  if (rate >= NEARLY_ALWAYS) return "dominant";
  if (isMissed) return typeof kept === "number" && kept <= 0.5 ? "vital" : undefined;
  // A simulation can't show that nothing is lost.
  return without && without.method !== "simulation" ? "spare" : undefined;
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
