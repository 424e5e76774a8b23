import { type Chain, hasDecisions, REMAINDER } from "../chain/chain.js";
import type { Goal } from "../game/goal.js";
import { type BestPlay, findBestPlay } from "./decisions/best-play.js";
import { inducedChain } from "./decisions/induced-chain.js";
import { Workspace } from "./decisions/workspace.js";
import { type Allowance, Effort } from "./effort.js";
import { Flow } from "./flow.js";
import { LoopSolver } from "./loops/loop-solver.js";

/** All that follows from a chain as it stands. */
export interface Solution {
  readonly goal: Goal;
  /** Where `best` has decisions. */
  readonly play: BestPlay | undefined;
  /** Through the chain in which they have been made. */
  readonly flow: Flow;
  readonly loops: LoopSolver;
  /** By outcome. */
  readonly chances: number[];
  readonly isPossible: boolean[];
  /** The widest distance between an outcome's bounds. */
  readonly gap: number;
}

export function solutionOf(chain: Chain, goal: Goal, allowance: Allowance): Solution {
  const { outcomes, endings } = chain;
  const effort = new Effort(allowance, chain.nodes);
  const loops = new LoopSolver(chain.nodes, effort);
  const play = hasDecisions(chain) ? findBestPlay(new Workspace(chain, loops, effort), goal) : undefined;
  const flow = new Flow(play === undefined ? chain : inducedChain(chain, play.mixes), loops);
  const chances = outcomes.map(() => 0);
  const isPossible = outcomes.map(() => false);
  for (let ending = REMAINDER + 1; ending < endings.length; ending++) {
    chances[endings[ending]] += flow.chances[ending];
    isPossible[endings[ending]] ||= flow.isPossible[ending] === 1;
  }
  return { goal, play, flow, loops, chances, isPossible, gap: flow.chances[REMAINDER] + (play?.regret ?? 0) };
}
