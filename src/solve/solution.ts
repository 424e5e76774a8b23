import { matchName } from "../base/names.js";
import type { Model } from "../explore/model.js";
import { REMAINDER } from "../explore/states/endings.js";
import { START } from "../explore/states/state-index.js";
import type { Goal } from "../game/define-game.js";
import { goalName, resolveGoal } from "../game/players.js";
import { STEPS } from "../game/referee.js";
import { type Aim, aimAtRemainder, aimFor } from "./aim.js";
import { solveDecisions } from "./decisions.js";
import { Flow } from "./flow.js";
import { LoopSolver } from "./loop-solver.js";
import type { Values } from "./values.js";

/** A remainder this much smaller than every outcome's chance touches no digit that a report promises. */
const NEGLIGIBLE = 1e-13;

/** All that follows from a graph as it stands. */
export interface Solution {
  readonly goal: Goal;
  /** Where `best` has decisions. */
  readonly values: Values | undefined;
  readonly flow: Flow;
  /** By outcome. */
  readonly chances: number[];
  readonly isPossible: boolean[];
  /** How much any chance under best play could depend on how the remainder turns out. */
  readonly regret: number;
  readonly gap: number;
  readonly isTight: boolean;
}

export function solveGraph(model: Model, askedGoal: Goal, spareBytes: number): Solution {
  const { game, graph, endings } = model;
  // The part explored may be too small to have met the goal's measure yet.
  const goal = isGoalMet(model, askedGoal) ? goalIn(model, askedGoal) : { maximize: game.outcomes[0] };
  const loops = new LoopSolver(graph, spareBytes);
  let values: Values | undefined;
  let regret = 0;
  if (graph.hasDecisions) {
    values = solveDecisions(graph, aimFor(model, goal, "minimize" in goal), loops);
    if (hasRemainder(model)) regret = regretOf(model, goal, values, loops);
  }

  const flow = new Flow(model, values?.policy ?? graph.firstAction, loops);
  const chances = game.outcomes.map(() => 0);
  const isPossible = game.outcomes.map(() => false);
  for (let ending = REMAINDER + 1; ending < endings.size; ending++) {
    const outcome = endings.outcome(ending);
    chances[outcome] += flow.chances[ending];
    isPossible[outcome] ||= flow.isPossible[ending] === 1;
  }
  const gap = flow.chances[REMAINDER] + regret;
  const rarest = Math.min(1, ...chances.filter((_, outcome) => isPossible[outcome]));
  return { goal, values, flow, chances, isPossible, regret, gap, isTight: gap <= NEGLIGIBLE * rarest };
}

/** Whether the goal is an outcome, or a measure that some fight has reported. */
export function isGoalMet(model: Model, goal: Goal): boolean {
  return matchName(goalName(goal), [...model.game.outcomes, ...measureNames(model)]) !== undefined;
}

/** The goal under its proper name. Rejects one that was never met. */
export function goalIn(model: Model, goal: Goal): Goal {
  return resolveGoal(model.game, goal, measureNames(model));
}

function measureNames({ stepper, endings }: Model): string[] {
  return [STEPS, ...stepper.tallies.names, ...endings.measureNames];
}

/**
 * For an outcome, the player planned for the worst of what is unexplored; supposing the best shows what that cost.
 * For a measure it counted as 0, but could be worth any amount, so all the chance of getting there is in doubt.
 */
function regretOf(model: Model, goal: Goal, { aim, good }: Values, loops: LoopSolver): number {
  const chanceWith = (other: Aim): number => solveDecisions(model.graph, other, loops).good[START];
  if (!aim.isMeasure) return Math.abs(chanceWith(aimFor(model, goal, aim.playerSeeks)) - good[START]);
  const canFall = aim.bad.some((amount) => amount > 0) || aim.rewards?.some((amount) => amount < 0);
  const seekers = canFall ? [true, false] : [aim.playerSeeks];
  return Math.max(...seekers.map((playerSeeks) => chanceWith(aimAtRemainder(model, playerSeeks))));
}

/** Whether any action at all leads to something unexplored. */
export function hasRemainder({ graph }: Model): boolean {
  const isAnyUnexplored = graph.firstAction.subarray(0, graph.states).includes(0);
  return isAnyUnexplored || graph.targets.subarray(graph.firstEdge[1], graph.edges).includes(~REMAINDER);
}
