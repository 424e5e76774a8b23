import { quote } from "../base/error.js";
import { outOfReach } from "../base/out-of-reach.js";
import { actionsOf, hasMovesAtOnce, hasRemainder, isAtOnce, START } from "../chain/chain.js";
import { SIDES, type Side } from "../game/decision.js";
import type { Goal } from "../game/goal.js";
import { type Aim, aimAtRemainder, aimFor, amountOf, blankWorth } from "./aim.js";
import { solveAtOnce } from "./at-once.js";
import type { Mixes } from "./blend.js";
import { Optimizer } from "./optimizer.js";
import { shareTies } from "./ties.js";
import { TIE, type Values } from "./values.js";
import type { Workspace } from "./workspace.js";

/** How both sides should play, and how far that may be from the truly best. */
export interface BestPlay {
  readonly mixes: Mixes;
  /** What the player is sure of, however the unexplored part turns out. */
  readonly assured: Values;
  /** The most that the truly best play could get. It is `assured` where that is known to be the truth. */
  readonly hoped: Values;
  /** A measure could be worth any amount in the unexplored part. These give the chance that a side gets there. */
  readonly strayings: readonly Values[];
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
  const aim = aimFor(chain, goal);
  const solved = solveFor(workspace, aim);
  const assured = solved.replies.player.values;
  if (Number.isNaN(assured.good[START] + solved.replies.rival.values.good[START])) {
    throw outOfReach(`No strategy is sure to end the fight, so none is best for ${quote(aim.name)}.`);
  }
  const mixes = withTurns(workspace, solved);

  const isPartial = hasRemainder(chain);
  const atBest = isPartial && aim.isBounded ? solveFor(workspace, aimFor(chain, goal, true)) : solved;
  const isExact = solved.isExact && !isPartial;
  const hoped = isExact ? assured : atBest.replies.rival.values;
  const strayings = isPartial && !aim.isBounded ? strayingsFor(workspace, assured) : [];

  const [least, most] = [assured, hoped].map((values) => values.get(START, blankWorth()));
  // For scores, this is their whole range.
  const size = least.good + least.bad;
  // A reply to a mix is the best only to within the ties that rounding makes.
  const margin = solved.isExact ? 0 : 10 * TIE * (aim.isMeasure ? size : least.good);
  const slack = Math.abs(amountOf(aim, most) - amountOf(aim, least)) + margin;
  const regret = slack / (size || 1) + Math.max(0, ...strayings.map(({ good }) => good[START]));
  const decides = hasMovesAtOnce(chain) || solved.replies.player.decides;
  const isHopeless = !solved.isExact && !isPartial && aim.seeks.player && most.good + aim.stall.good === 0;
  return { mixes, assured, hoped, strayings, slack, regret, isPartial, isExact, decides, isHopeless };
}

interface Solved {
  mixes?: Mixes;
  replies: Readonly<Record<Side, Optimizer>>;
  isExact: boolean;
}

function solveFor(workspace: Workspace, aim: Aim): Solved {
  if (hasMovesAtOnce(workspace.chain)) return solveAtOnce(workspace, aim);
  const optimizer = new Optimizer(workspace, workspace.chain, aim).solve();
  return { replies: { player: optimizer, rival: optimizer }, isExact: true };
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
function strayingsFor(workspace: Workspace, { aim, rewards }: Values): Values[] {
  const { chain } = workspace;
  const canFall =
    rewards?.some((amount) => amount < 0) ||
    chain.measures.some(({ name, values }) => name === aim.name && values.some((value) => value < 0));
  return (canFall ? [true, false] : [aim.seeks.player]).map((playerSeeks) => {
    const { replies } = solveFor(workspace, aimAtRemainder(chain, playerSeeks));
    return replies[playerSeeks ? "rival" : "player"].values;
  });
}
