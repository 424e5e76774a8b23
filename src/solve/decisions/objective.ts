import { type Chain, hasMovesAtOnce, REMAINDER } from "../../chain/chain.js";
import type { Side } from "../../game/decision.js";
import { type Goal, goalName, goalScores, type Scores } from "../../game/goal.js";

/**
 * Everything is worth a pair of amounts, neither below 0, which can be added up without subtraction. For an outcome,
 * `good` is its chance and `bad` the chance of anything else, so that a chance near 1 is as precise as one near 0.
 * For scores they are the distances from the lowest score and from the highest. For a measure they are its positive
 * and negative parts, and NaN if the fight might not end.
 */
export interface Worth {
  good: number;
  bad: number;
}

/** A goal in the chain's terms. */
export interface Objective {
  readonly name: string;
  /** Its worths are the two parts of a mean, which includes what the steps add if it is `steps` or a tally. */
  readonly isMeasure: boolean;
  /** Whether there is a limit to what the unexplored part can be worth. */
  readonly isBounded: boolean;
  /** Whether each side wants more `good`. */
  readonly seeks: Readonly<Record<Side, boolean>>;
  /** By ending. */
  readonly good: Float64Array;
  readonly bad: Float64Array;
  /** The worth of a fight that never ends. */
  readonly stall: Readonly<Worth>;
}

/** The player supposes the worst of what is unexplored, unless `isOptimistic`. As a measure, it counts as 0. */
export function objectiveFor(chain: Chain, goal: Goal, isOptimistic = false): Objective {
  const name = goalName(goal);
  const seeks = opposed("maximize" in goal);
  const scores = goalScores(goal) ?? (chain.outcomes.includes(name) ? { [name]: 1 } : undefined);
  if (scores !== undefined) {
    const { scores: byOutcome, least, most } = scoresByOutcome(chain, scores);
    const unexplored = seeks.player === isOptimistic ? most : least;
    const byEnding = new Float64Array(chain.endings).map((outcome) => byOutcome[outcome] ?? unexplored);
    return { name, isBounded: true, seeks, ...scoring(byEnding, least, most) };
  }
  // Where both sides choose at once, neither can be held to ending the fight, so never ending must have a score.
  const values = chain.measures.find((one) => one.name === name)?.values.map((value) => value || 0);
  if (values === undefined || !hasMovesAtOnce(chain)) return measureObjective(chain, name, seeks);
  const [least, most] = [Math.min, Math.max].map((pick) => values.reduce((a, b) => pick(a, b), 0));
  return { name, isBounded: false, seeks, ...scoring(values, least, most) };
}

export function measureObjective(chain: Chain, name: string, seeks: Objective["seeks"]): Objective {
  const values = chain.measures.find((one) => one.name === name)?.values ?? new Float64Array(chain.endings.length);
  const [good, bad] = [1, -1].map((sign) => values.map((value) => Math.max(0, sign * value || 0)));
  return { name, isMeasure: true, isBounded: false, seeks, good, bad, stall: { good: Number.NaN, bad: Number.NaN } };
}

/** The objective of reaching what is unexplored, for the player or else for the rival. The other side keeps away from it. */
export function remainderObjective({ endings }: Chain, playerSeeks: boolean): Objective {
  const byEnding = new Float64Array(endings.length);
  byEnding[REMAINDER] = 1;
  return { name: "", isBounded: true, seeks: opposed(playerSeeks), ...scoring(byEnding, 0, 1) };
}

/** The range takes in 0, the score of a fight that never ends. */
export function scoresByOutcome(
  { outcomes }: Chain,
  byName: Scores,
): { scores: number[]; least: number; most: number } {
  const scores = outcomes.map((outcome) => (Object.hasOwn(byName, outcome) ? byName[outcome] : 0));
  return { scores, least: Math.min(0, ...scores), most: Math.max(0, ...scores) };
}

export function blankWorth(): Worth {
  return { good: 0, bad: 0 };
}

/** A worth in the goal's own units. */
export function amountOf({ isMeasure, stall }: Objective, { good, bad }: Worth): number {
  return isMeasure ? good - bad : Math.min(good - stall.good, stall.bad);
}

function opposed(playerSeeks: boolean): Objective["seeks"] {
  return { player: playerSeeks, rival: !playerSeeks };
}

export function scoring(
  byEnding: Float64Array,
  least: number,
  most: number,
): Pick<Objective, "isMeasure" | "good" | "bad" | "stall"> {
  const [good, bad] = [byEnding.map((score) => score - least), byEnding.map((score) => most - score)];
  return { isMeasure: false, good, bad, stall: { good: 0 - least, bad: most } };
}
