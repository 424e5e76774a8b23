import type { Chain } from "../chain/chain.js";
import { REMAINDER } from "../chain/chain.js";
import type { Goal } from "../game/define-game.js";
import { goalName } from "../game/players.js";
import { STEPS } from "../game/referee.js";

/**
 * A goal in the chain's terms. Everything is worth a pair of amounts, neither below 0. For an outcome, `good` is
 * its chance and `bad` the chance of anything else, so that a chance near 1 is as precise as one near 0. For a
 * measure they are its positive and negative parts, so that they can be added up without subtraction.
 */
export interface Aim {
  readonly name: string;
  readonly isMeasure: boolean;
  /** Whether the player wants more `good`. The rival wants the opposite. */
  readonly playerSeeks: boolean;
  /** By ending. */
  readonly good: Float64Array;
  readonly bad: Float64Array;
  /** By action, for a tally. */
  readonly rewards: Float64Array | undefined;
}

/** The aim of reaching what is unexplored, for the player or else for the rival. The other side keeps away from it. */
export function aimAtRemainder({ endings }: Chain, playerSeeks: boolean): Aim {
  const good = new Float64Array(endings.length);
  good[REMAINDER] = 1;
  return { name: "", isMeasure: false, playerSeeks, good, bad: good.map((counts) => 1 - counts), rewards: undefined };
}

/** For an outcome, `remainderCounts` says whether what is unexplored is supposed to end in it. */
export function aimFor(chain: Chain, goal: Goal, remainderCounts: boolean): Aim {
  const { endings } = chain;
  const name = goalName(goal);
  const outcome = chain.outcomes.indexOf(name);
  const measure = chain.measures.find((one) => one.name === name);
  const good = new Float64Array(endings.length);
  const bad = new Float64Array(endings.length);
  for (let ending = 0; ending < endings.length; ending++) {
    if (outcome >= 0) {
      const counts = ending === REMAINDER ? remainderCounts : endings[ending] === outcome;
      (counts ? good : bad)[ending] = 1;
    } else {
      const value = measure?.values[ending] || 0;
      (value > 0 ? good : bad)[ending] = Math.abs(value);
    }
  }
  const tally =
    name === STEPS ? new Float64Array(chain.actions).fill(1) : chain.tallies.find((one) => one.name === name)?.means;
  const isMeasure = outcome < 0;
  return { name, isMeasure, playerSeeks: "maximize" in goal, good, bad, rewards: isMeasure ? tally : undefined };
}
