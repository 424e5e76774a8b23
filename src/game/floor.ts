// Where `best` is out of reach, another strategy stands in, and the best play may do better. So the stand-in's figure
// can show that a goal is reached, but never that it is not, nor that it is not overshot.
import { type Goal, goalName, goalScores } from "./goal.js";
import type { Report } from "./report.js";
import { isChance, sideOf, type Target, type Verdict } from "./targets.js";

/** Whether a stand-in's figure misses the target on a side from which the best play might reach it. */
export function isShortOnlyForStandIn(report: Report, target: Target | Verdict, figure: number): boolean {
  return mayBeBettered(report, target.name, -sideOf(target, figure));
}

/** Whether a stand-in's figure is inside the target, and the best play might go past one of its ends. */
export function isMetOnlyForStandIn(report: Report, target: Target | Verdict, figure: number): boolean {
  const extremes = isChance(target) ? [0, 1] : [-Infinity, Infinity];
  const mayLeave = (extreme: number): boolean => mayBeBettered(report, target.name, sideOf(target, extreme));
  return sideOf(target, figure) === 0 && extremes.some(mayLeave);
}

/** Whether the best play might move a figure of the report up (1) or down (-1), because that would serve a goal. */
function mayBeBettered(report: Report, name: string, direction: number): boolean {
  const { standsIn, floor, goal, goals = {} } = report;
  if (!standsIn || direction === 0) return false;
  if (floor !== undefined) return leaningsOf(report, floor, name).includes(direction);
  // With several seats, or with slips, the best play may move it either way.
  return [goal, ...Object.values(goals)].some((one) => one && leaningsOf(report, one, name).length > 0);
}

/** The ways in which serving the goal can move a figure directly. */
function leaningsOf({ outcomes }: Report, goal: Goal, name: string): number[] {
  const sign = "maximize" in goal ? 1 : -1;
  const aim = goalName(goal);
  // A percentile or a tail of a measure, such as "gold.p90", need not follow its mean.
  if (name.startsWith(`${aim}.`)) return [1, -1];
  if (name === aim) return [sign];
  if (!Object.hasOwn(outcomes, name)) return [];
  if (!Object.hasOwn(outcomes, aim) && goalScores(goal) === undefined) return [];
  return Object.hasOwn(outcomes, aim) && Object.keys(outcomes).length === 2 ? [-sign] : [1, -1];
}
