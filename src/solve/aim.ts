import type { Model } from "../explore/model.js";
import { REMAINDER } from "../explore/states/endings.js";
import type { Goal } from "../game/define-game.js";
import { goalName } from "../game/players.js";
import { STEPS } from "../game/referee.js";

/**
 * A goal in the graph's terms. Everything is worth a pair of amounts, neither below 0. For an outcome, `good` is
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
export function aimAtRemainder({ endings }: Model, playerSeeks: boolean): Aim {
  const good = new Float64Array(endings.size);
  good[REMAINDER] = 1;
  return { name: "", isMeasure: false, playerSeeks, good, bad: good.map((counts) => 1 - counts), rewards: undefined };
}

/** For an outcome, `remainderCounts` says whether what is unexplored is supposed to end in it. */
export function aimFor({ game, graph, endings, stepper }: Model, goal: Goal, remainderCounts: boolean): Aim {
  const name = goalName(goal);
  const outcome = game.outcomes.indexOf(name);
  const good = new Float64Array(endings.size);
  const bad = new Float64Array(endings.size);
  for (let ending = 0; ending < endings.size; ending++) {
    if (outcome >= 0) {
      const counts = ending === REMAINDER ? remainderCounts : endings.outcome(ending) === outcome;
      (counts ? good : bad)[ending] = 1;
    } else {
      const value = endings.measures(ending).get(name) ?? 0;
      (value > 0 ? good : bad)[ending] = Math.abs(value);
    }
  }
  const tally =
    name === STEPS ? new Float64Array(graph.actions).fill(1) : graph.tallies[stepper.tallies.names.indexOf(name)];
  const isMeasure = outcome < 0;
  return { name, isMeasure, playerSeeks: "maximize" in goal, good, bad, rewards: isMeasure ? tally : undefined };
}
