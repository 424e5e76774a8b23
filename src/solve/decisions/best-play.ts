import { quote } from "../../base/error.js";
import { outOfReach } from "../../base/out-of-reach.js";
import { actionsOf, hasMovesAtOnce, hasRemainder, isAtOnce, START } from "../../chain/chain.js";
import { SIDES, type Side } from "../../game/decision.js";
import type { Goal } from "../../game/goal.js";
import { BackwardInduction } from "./backward-induction.js";
import type { Mixes } from "./induced-chain.js";
import { amountOf, blankWorth, type Objective, objectiveFor, remainderObjective } from "./objective.js";
import { solveSimultaneous } from "./simultaneous.js";
import { shareTies } from "./ties.js";
import { TIE, type ValueFunction } from "./value-function.js";
import type { Workspace } from "./workspace.js";

/** How both sides should play, and how far that may be from the truly best. */
export interface BestPlay {
  readonly mixes: Mixes;
  /** What the player is sure of, however the unexplored part turns out. */
  readonly pessimistic: ValueFunction;
  /** The most that the truly best play could get. It is `pessimistic` where that is known to be the truth. */
  readonly optimistic: ValueFunction;
  /** A measure could be worth any amount in the unexplored part. These give the chance that a side gets there. */
  readonly escapes: readonly ValueFunction[];
  /** How far the goal's value at the start may be off, in its own units. */
  readonly slack: number;
  /** How far any chance may be off. */
  readonly regret: number;
  /** Whether any action leads to the unexplored part. */
  readonly isPartial: boolean;
  readonly isExact: boolean;
  /** Whether any choice anywhere is better than another. */
  readonly decides: boolean;
  /** Moves made at once can repeat, and the player can get no more than the lowest score, which never ending has too. */
  readonly isHopeless: boolean;
}

export function findBestPlay(workspace: Workspace, goal: Goal): BestPlay {
  const { chain } = workspace;
  const objective = objectiveFor(chain, goal);
  const solved = solveFor(workspace, objective);
  const pessimistic = solved.replies.player.values;
  if (Number.isNaN(pessimistic.good[START] + solved.replies.rival.values.good[START])) {
    throw outOfReach(`No strategy is sure to end the fight, so none is best for ${quote(objective.name)}.`);
  }
  const mixes = withTurns(workspace, solved);

  const isPartial = hasRemainder(chain);
  const atBest = isPartial && objective.isBounded ? solveFor(workspace, objectiveFor(chain, goal, true)) : solved;
  const isExact = solved.isExact && !isPartial;
  const optimistic = isExact ? pessimistic : atBest.replies.rival.values;
  const escapes = isPartial && !objective.isBounded ? escapesFor(workspace, pessimistic) : [];

  const [least, most] = [pessimistic, optimistic].map((values) => values.get(START, blankWorth()));
  // For scores, this is their whole range.
  const size = least.good + least.bad;
  // A reply to a mix is the best only to within the ties that rounding makes.
  const margin = solved.isExact ? 0 : 10 * TIE * (objective.isMeasure ? size : least.good);
  const slack = Math.abs(amountOf(objective, most) - amountOf(objective, least)) + margin;
  const regret = slack / (size || 1) + Math.max(0, ...escapes.map(({ good }) => good[START]));
  const decides = hasMovesAtOnce(chain) || solved.replies.player.decides;
  const isHopeless = !solved.isExact && !isPartial && objective.seeks.player && most.good + objective.stall.good === 0;
  return { mixes, pessimistic, optimistic, escapes, slack, regret, isPartial, isExact, decides, isHopeless };
}

interface Solved {
  mixes?: Mixes;
  replies: Readonly<Record<Side, BackwardInduction>>;
  isExact: boolean;
}

function solveFor(workspace: Workspace, objective: Objective): Solved {
  if (hasMovesAtOnce(workspace.chain)) return solveSimultaneous(workspace, objective);
  const induction = new BackwardInduction(workspace, workspace.chain, objective).solve();
  return { replies: { player: induction, rival: induction }, isExact: true };
}

/** Adds each side's play on its own turns to its mixes for the moves made at once. */
function withTurns(workspace: Workspace, { mixes, replies }: Solved): Mixes {
  const { chain } = workspace;
  if (mixes === undefined) {
    const shares = shareTies(workspace, replies.player);
    return { player: shares, rival: shares };
  }
  for (const side of SIDES) {
    let shares: Float64Array | undefined;
    for (let node = 0; node < chain.nodes; node++) {
      if (chain.menus[chain.menuOf[node]][side].length <= 1 || isAtOnce(chain, node)) continue;
      shares ??= shareTies(workspace, replies[side]);
      for (const action of actionsOf(chain, node)) mixes[side][action] = shares[action];
    }
  }
  return mixes;
}

/** Only a side that might gain by it would make for the unexplored part. */
function escapesFor(workspace: Workspace, { objective, rewards }: ValueFunction): ValueFunction[] {
  const { chain } = workspace;
  const canFall =
    rewards?.some((amount) => amount < 0) ||
    chain.measures.some(({ name, values }) => name === objective.name && values.some((value) => value < 0));
  return (canFall ? [true, false] : [objective.seeks.player]).map((playerSeeks) => {
    const { replies } = solveFor(workspace, remainderObjective(chain, playerSeeks));
    return replies[playerSeeks ? "rival" : "player"].values;
  });
}
