import { quote } from "../../base/error.js";
import { outOfReach } from "../../base/out-of-reach.js";
import { type Chain, isAtOnce, START } from "../../chain/chain.js";
import { SIDES, type Side } from "../../game/decision.js";
import { WORK_PER_NODE } from "../effort.js";
import { solveMatrixGame } from "../matrix-game.js";
import { BackwardInduction } from "./backward-induction.js";
import { inducedChain, type Mixes } from "./induced-chain.js";
import { blankWorth, type Objective, type Worth } from "./objective.js";
import { TIE, ValueFunction } from "./value-function.js";
import type { Workspace } from "./workspace.js";

/** The relative distance at which what the two sides are sure of counts as having met. */
const MET = 10 * TIE;
const MOST_ROUNDS = 200;
/**
 * Against the true values, waiting looks as good as the best move. So a side aims this much of the way short of them,
 * from what it is sure of, and only a move that gets somewhere makes that up.
 */
const SHORTFALL = 1e-3;

export interface SimultaneousPlay {
  /** Only where both sides choose at once. */
  readonly mixes: Mixes;
  /** For each side, the game of turns that is left when its mixes are known to the other. The truth is in between. */
  readonly replies: Readonly<Record<Side, BackwardInduction>>;
  readonly isExact: boolean;
}

/**
 * Finds the mixes for moves made at once. With no loops, one pass back from the endings does it. With loops, a best
 * mix may not even exist, so both sides' are improved for as long as that brings their guarantees closer.
 */
export function solveSimultaneous(workspace: Workspace, objective: Objective): SimultaneousPlay {
  const { chain, effort } = workspace;
  const blank = (): Float64Array => new Float64Array(chain.actions);
  const mixes = { player: blank(), rival: blank() };
  const guess = new ValueFunction(chain, objective, workspace.loops);
  guess.good.fill(objective.stall.good || 0);
  guess.bad.fill(objective.stall.bad || 0);
  remix(workspace, guess, mixes);

  const lastReplies: Partial<Record<Side, ValueFunction>> = {};
  let replies = replyToBoth();
  const sure = { player: replies.player.values, rival: replies.rival.values };
  const gaps = [widestGap(sure)];
  const isExact = !loopsAtOnce(workspace) && gapAt(sure, START) <= MET;
  if (isExact || gaps[0] <= MET) return { mixes, replies, isExact };

  do {
    // Where both mixes are a little off, the errors in the value of playing one against the other all but cancel.
    const estimate = new BackwardInduction(workspace, inducedChain(chain, mixes), objective).solveRoughly().values;
    for (const side of SIDES) improve(side, estimate, 1 - SHORTFALL);
    // Where that leads astray, aim for what the other side can't prevent, and then for less and less.
    for (const trust of [1 - SHORTFALL, 0.5, 0]) {
      if (widestGap(sure) < gaps[0] / 2) break;
      improve("player", sure.rival, trust);
      improve("rival", sure.player, trust);
    }
    gaps.unshift(widestGap(sure));
  } while (gaps[0] > MET && gaps.length < MOST_ROUNDS && effort.spent < 0.5 && !(gaps[0] > 0.99 * gaps[5]));
  replies = replyToBoth();
  return { mixes, replies, isExact };

  function replyToBoth(): SimultaneousPlay["replies"] {
    return { player: replyTo("player", mixes.player).solve(), rival: replyTo("rival", mixes.rival).solve() };
  }

  /** The search starts from the last reply to that side, whose mixes have changed little. */
  function replyTo(side: Side, mix: Float64Array): BackwardInduction {
    const induction = new BackwardInduction(workspace, inducedChain(chain, { [side]: mix }), objective);
    const last = lastReplies[side];
    const { policy } = induction.values;
    for (let node = 0; last && node < chain.nodes; node++)
      policy[node] += last.policy[node] - last.chain.firstAction[node];
    lastReplies[side] = induction.values;
    return induction;
  }

  /** Tries the mixes that suit values `trust` of the way to the estimate, and keeps them wherever they ensure more. */
  function improve(side: Side, estimate: ValueFunction, trust: number): void {
    const own = sure[side];
    for (const part of ["good", "bad"] as const) {
      guess[part].set(own[part].map((amount, node) => amount + trust * (estimate[part][node] - amount) || amount || 0));
    }
    const tried = mixes[side].slice();
    remix(workspace, guess, { [side]: tried });
    const { values } = replyTo(side, tried).solveRoughly();
    const [before, after] = [blankWorth(), blankWorth()];
    for (let node = 0; node < chain.nodes; node++) {
      if (own.advantageTo(side, values.get(node, after), own.get(node, before)) <= TIE / 10) continue;
      own.set(node, after);
      const first = chain.firstAction[node];
      if (isAtOnce(chain, node)) mixes[side].set(tried.subarray(first, first + optionCount(chain, node, side)), first);
    }
  }
}

/** Works back once, giving each node the value of its own small game, and these sides their mixes for that game. */
function remix(workspace: Workspace, values: ValueFunction, mixes: Partial<Mixes>): void {
  const { chain, objective } = values;
  const worths: Worth[] = [];
  const payoffs: number[] = [];
  const solveNode = (node: number): void => {
    const first = chain.firstAction[node];
    const rows = optionCount(chain, node, "player");
    const columns = optionCount(chain, node, "rival");
    let excess = 0;
    for (let cell = 0; cell < rows * columns; cell++) {
      worths[cell] ??= blankWorth();
      const { good, bad } = values.backUp(node, first + cell, worths[cell]);
      excess += good - bad;
    }
    if (!Number.isFinite(excess)) throw outOfReach(`No mix of moves is best for ${quote(objective.name)}.`);
    for (let cell = 0; cell < rows * columns; cell++) {
      const { good, bad } = worths[cell];
      // The smaller part has more digits to tell the cells apart by.
      payoffs[cell] = (objective.seeks.player ? 1 : -1) * (objective.isMeasure ? good - bad : excess < 0 ? good : -bad);
    }
    const { rowMix, columnMix } = solveMatrixGame(payoffs, rows, columns);
    values.good[node] = values.bad[node] = 0;
    for (let cell = 0; cell < rows * columns; cell++) {
      const share = rowMix[Math.floor(cell / columns)] * columnMix[cell % columns];
      values.good[node] += share * worths[cell].good;
      values.bad[node] += share * worths[cell].bad;
    }
    workspace.effort.spend(WORK_PER_NODE * 2 * rows * columns);
    if (!isAtOnce(chain, node)) return;

    // A mix that is already as good stays, as the new one might only wait.
    const adopt = (mix: Float64Array | undefined, found: number[], payoff: Payoff, replies: number): void => {
      const held = mix?.subarray(first, first + found.length);
      if (held === undefined) return;
      const [before, after] = [leastOf(held, payoff, replies), leastOf(found, payoff, replies)];
      if (held.every((share) => share === 0) || after - before > (TIE / 100) * Math.abs(after)) held.set(found);
    };
    adopt(mixes.player, rowMix, (row, column) => payoffs[row * columns + column], columns);
    adopt(mixes.rival, columnMix, (column, row) => -payoffs[row * columns + column], rows);
  };
  workspace.workBack(solveNode, (members) => members.forEach(solveNode));
}

type Payoff = (option: number, reply: number) => number;

/** What a mix gets against the best reply. */
function leastOf(mix: ArrayLike<number>, payoff: Payoff, replies: number): number {
  let least = Number.POSITIVE_INFINITY;
  for (let reply = 0; reply < replies; reply++) {
    let sum = 0;
    for (let option = 0; option < mix.length; option++) sum += mix[option] * payoff(option, reply);
    least = Math.min(least, sum);
  }
  return least;
}

function optionCount({ menus, menuOf }: Chain, node: number, side: Side): number {
  return menus[menuOf[node]][side].length || 1;
}

function loopsAtOnce(workspace: Workspace): boolean {
  const { chain } = workspace;
  const { firstAction, firstEdge, targets, menus, menuOf } = chain;
  let loops = false;
  workspace.workBack(
    (node) => {
      const end = firstEdge[firstAction[node] + menus[menuOf[node]].actions];
      for (let edge = firstEdge[firstAction[node]]; edge < end; edge++) {
        loops ||= targets[edge] === node && isAtOnce(chain, node);
      }
    },
    (members) => {
      loops ||= members.some((node) => isAtOnce(chain, node));
    },
  );
  return loops;
}

function gapAt({ player, rival }: Record<Side, ValueFunction>, node: number): number {
  return Math.abs(player.gain(player.get(node, blankWorth()), rival.get(node, blankWorth())));
}

function widestGap(sure: Record<Side, ValueFunction>): number {
  return sure.player.good.reduce((widest, _, node) => Math.max(widest, gapAt(sure, node)), 0);
}
