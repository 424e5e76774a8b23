import { type Chain, hasDecisions, REMAINDER } from "../chain/chain.js";
import type { Goal } from "../game/goal.js";
import type { Team } from "../game/seats.js";
import { inducedChain, type Mixes } from "./decisions/induced-chain.js";
import { Workspace } from "./decisions/workspace.js";
import { type Allowance, Effort } from "./effort.js";
import { findSeatedPlay, type SeatedPlay } from "./equilibrium/seated-play.js";
import { Flow } from "./flow.js";
import { LoopSolver } from "./loops/loop-solver.js";

/** All that follows from a chain as it stands. */
export interface Solution extends SeatedPlay {
  /** How `best` decides, where it has decisions. */
  readonly mixes?: Mixes;
  /** Through the chain in which they have been made. */
  readonly flow: Flow;
  readonly loops: LoopSolver;
  /** By outcome. */
  readonly chances: number[];
  readonly isPossible: boolean[];
  /** The widest distance between an outcome's bounds. */
  readonly gap: number;
  /** The part of that which comes from not knowing the best play. */
  readonly regret: number;
}

/** The `teams` of `toMove()`, if any have decisions, play for their own goals. */
export function solutionOf(chain: Chain, goal: Goal, allowance: Allowance, teams: readonly Team[] = []): Solution {
  const effort = new Effort(allowance, chain.nodes);
  const loops = new LoopSolver(chain.nodes, effort);
  const decided: SeatedPlay = hasDecisions(chain)
    ? findSeatedPlay(new Workspace(chain, loops, effort), teams.length > 0 ? teams : [{ goal, seats: [] }])
    : { goal };
  const { mixes, regret = 0 } = decided.play ?? decided.equilibrium ?? {};
  const flow = new Flow(mixes === undefined ? chain : inducedChain(chain, mixes), loops);
  return { ...decided, mixes, loops, ...followed(flow, regret) };
}

/** The part of a solution that a flow settles. */
export function followed(
  flow: Flow,
  regret: number,
): Pick<Solution, "flow" | "chances" | "isPossible" | "gap" | "regret"> {
  const { outcomes, endings } = flow.chain;
  const chances = outcomes.map(() => 0);
  const isPossible = outcomes.map(() => false);
  for (let ending = REMAINDER + 1; ending < endings.length; ending++) {
    chances[endings[ending]] += flow.chances[ending];
    isPossible[endings[ending]] ||= flow.isPossible[ending] === 1;
  }
  return { flow, chances, isPossible, gap: flow.chances[REMAINDER] + regret, regret };
}

/** The nodes that the fight comes to, and leaves again. */
export function visitedIn({ chain, visits }: Flow): Int32Array {
  return new Int32Array(chain.nodes).map((_, node) => node).filter((node) => visits[node] > 0);
}
