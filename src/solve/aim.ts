import { actionCount, beginsStep, type Chain, REMAINDER } from "../chain/chain.js";
import type { Side } from "../game/decision.js";
import { type Goal, goalName, goalScores } from "../game/goal.js";
import { STEPS } from "../game/referee.js";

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
export interface Aim {
  readonly name: string;
  readonly isMeasure: boolean;
  /** Whether each side wants more `good`. */
  readonly seeks: Readonly<Record<Side, boolean>>;
  /** By ending. */
  readonly good: Float64Array;
  readonly bad: Float64Array;
  /** By action, for a tally. */
  readonly rewards?: Float64Array;
  /** The worth of a fight that never ends. */
  readonly stall: Readonly<Worth>;
}

/** The player supposes the worst of what is unexplored, unless `isHopeful`. As a measure, it counts as 0. */
export function aimFor(chain: Chain, goal: Goal, isHopeful = false): Aim {
  const name = goalName(goal);
  const seeks = opposed("maximize" in goal);
  const scores = goalScores(goal) ?? (chain.outcomes.includes(name) ? { [name]: 1 } : undefined);
  if (scores === undefined) return aimAtMeasure(chain, name, seeks);
  const byOutcome = chain.outcomes.map((outcome) => (Object.hasOwn(scores, outcome) ? scores[outcome] : 0));
  const [least, most] = [Math.min(0, ...byOutcome), Math.max(0, ...byOutcome)];
  const unexplored = seeks.player === isHopeful ? most : least;
  const byEnding = new Float64Array(chain.endings).map((outcome) => byOutcome[outcome] ?? unexplored);
  const [good, bad] = [byEnding.map((score) => score - least), byEnding.map((score) => most - score)];
  return { name, isMeasure: false, seeks, good, bad, stall: { good: 0 - least, bad: most } };
}

export function aimAtMeasure(chain: Chain, name: string, seeks: Aim["seeks"]): Aim {
  const values = chain.measures.find((one) => one.name === name)?.values ?? new Float64Array(chain.endings.length);
  const [good, bad] = [values.map((value) => Math.max(0, value || 0)), values.map((value) => Math.max(0, -value || 0))];
  const rewards = name === STEPS ? stepsByAction(chain) : chain.tallies.find((one) => one.name === name)?.means;
  return { name, isMeasure: true, seeks, good, bad, rewards, stall: { good: Number.NaN, bad: Number.NaN } };
}

/** The aim of reaching what is unexplored, for the player or else for the rival. The other side keeps away from it. */
export function aimAtRemainder({ endings }: Chain, playerSeeks: boolean): Aim {
  const good = new Float64Array(endings.length);
  good[REMAINDER] = 1;
  const bad = good.map((counts) => 1 - counts);
  return { name: "", isMeasure: false, seeks: opposed(playerSeeks), good, bad, stall: { good: 0, bad: 1 } };
}

/** A worth in the goal's own units. */
export function amountOf({ isMeasure, stall }: Aim, { good, bad }: Worth): number {
  return isMeasure ? good - bad : Math.min(good - stall.good, stall.bad);
}

function opposed(playerSeeks: boolean): Aim["seeks"] {
  return { player: playerSeeks, rival: !playerSeeks };
}

function stepsByAction(chain: Chain): Float64Array {
  const steps = new Float64Array(chain.actions);
  for (let node = 0; node < chain.nodes; node++) {
    const first = chain.firstAction[node];
    if (first === 0 || !beginsStep(chain, node)) continue;
    for (let action = first + actionCount(chain, node) - 1; action >= first; action--) steps[action] = 1;
  }
  return steps;
}
