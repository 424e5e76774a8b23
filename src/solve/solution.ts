import { matchName } from "../base/names.js";
import type { Chain } from "../chain/chain.js";
import { hasDecisions, hasRemainder, REMAINDER, START } from "../chain/chain.js";
import { type Goal, goalName, goalScores } from "../game/goal.js";
import { STEPS } from "../game/referee.js";
import { type Aim, aimAtRemainder, aimFor } from "./aim.js";
import { solveDecisions } from "./decisions.js";
import { Flow } from "./flow.js";
import { LoopSolver } from "./loop-solver.js";
import type { Values } from "./values.js";

/** A remainder this much smaller than every outcome's chance touches no digit that a report promises. */
const NEGLIGIBLE = 1e-13;

/** All that follows from a chain as it stands. */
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

export function solveChain(chain: Chain, askedGoal: Goal, spareBytes: number): Solution {
  const { outcomes, endings } = chain;
  // The part explored may be too small to have met the goal's measure yet.
  const goal = goalIn(chain, askedGoal) ?? { maximize: outcomes[0] };
  const loops = new LoopSolver(chain, spareBytes);
  let values: Values | undefined;
  let regret = 0;
  if (hasDecisions(chain)) {
    values = solveDecisions(chain, aimFor(chain, goal), loops);
    if (hasRemainder(chain)) regret = regretOf(chain, goal, values, loops);
  }

  const flow = new Flow(chain, values?.policy ?? chain.firstAction, loops);
  const chances = outcomes.map(() => 0);
  const isPossible = outcomes.map(() => false);
  for (let ending = REMAINDER + 1; ending < endings.length; ending++) {
    const outcome = endings[ending];
    chances[outcome] += flow.chances[ending];
    isPossible[outcome] ||= flow.isPossible[ending] === 1;
  }
  const gap = flow.chances[REMAINDER] + regret;
  const rarest = Math.min(1, ...chances.filter((_, outcome) => isPossible[outcome]));
  return { goal, values, flow, chances, isPossible, regret, gap, isTight: gap <= NEGLIGIBLE * rarest };
}

/** The goal under its proper name, unless it is a measure that no fight in the chain has reported. */
export function goalIn(chain: Chain, goal: Goal): Goal | undefined {
  if (goalScores(goal) !== undefined) return goal;
  const name = matchName(goalName(goal), [...chain.outcomes, ...measureNames(chain)]);
  return name === undefined ? undefined : "maximize" in goal ? { maximize: name } : { minimize: name };
}

export function measureNames({ tallies, measures }: Chain): string[] {
  return [STEPS, ...[...tallies, ...measures].map(({ name }) => name)];
}

/**
 * For an outcome, the player planned for the worst of what is unexplored; supposing the best shows what that cost.
 * For a measure it counted as 0, but could be worth any amount, so all the chance of getting there is in doubt.
 */
function regretOf(chain: Chain, goal: Goal, { aim, good }: Values, loops: LoopSolver): number {
  const chanceWith = (other: Aim): number => solveDecisions(chain, other, loops).good[START];
  if (!aim.isMeasure)
    return Math.abs(chanceWith(aimFor(chain, goal, true)) - good[START]) / (aim.stall.good + aim.stall.bad || 1);
  const canFall = aim.bad.some((amount) => amount > 0) || aim.rewards?.some((amount) => amount < 0);
  const seekers = canFall ? [true, false] : [aim.seeks.player];
  return Math.max(...seekers.map((playerSeeks) => chanceWith(aimAtRemainder(chain, playerSeeks))));
}
