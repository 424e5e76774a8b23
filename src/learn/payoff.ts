import type { Game } from "../game/define-game.js";
import { type Goal, goalName, goalScores } from "../game/goal.js";

/** A goal as a number that its team wants high, and the rival low: a worth. */
export interface Payoff {
  /** A worth times this is in the goal's own terms. */
  readonly sign: 1 | -1;
  /** The worth of each outcome, if the goal is about outcomes. */
  readonly scores?: readonly number[];
  /** Otherwise: a measure, a tally or `steps`. */
  readonly measure?: string;
}

export function payoffOf({ outcomes }: Game, goal: Goal): Payoff {
  const sign = "maximize" in goal ? 1 : -1;
  const name = goalName(goal);
  const scores = goalScores(goal) ?? (outcomes.includes(name) ? { [name]: 1 } : undefined);
  if (scores === undefined) return { sign, measure: name };
  return { sign, scores: outcomes.map((outcome) => (Object.hasOwn(scores, outcome) ? sign * scores[outcome] : 0)) };
}
