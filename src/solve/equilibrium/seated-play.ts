// The way into this folder: the seats of `toMove()`, with everything in sight.
import { type Chain, type Menu, START } from "../../chain/chain.js";
import type { Goal } from "../../game/goal.js";
import type { Team } from "../../game/seats.js";
import { type BestPlay, findBestPlay } from "../decisions/best-play.js";
import { amountOf, blankWorth } from "../decisions/objective.js";
import { TIE } from "../decisions/value-function.js";
import { Workspace } from "../decisions/workspace.js";
import { type Equilibrium, findEquilibrium } from "./equilibrium.js";
import { constantSum, type Payoff, payoffFor } from "./payoff.js";

/** One team, or two whose scores always sum to a constant, have a best play. Any others have an equilibrium. */
export interface SeatedPlay {
  /** The first team's, to which the `play` refers. */
  readonly goal: Goal;
  readonly play?: BestPlay | undefined;
  readonly equilibrium?: Equilibrium;
  /** Turns a worth of the `play` into one of the goal of whoever decides at a node. */
  ownWorth?(node: number, worth: number): number;
}

/** Every one of the teams has a choice to make somewhere. */
export function findSeatedPlay(workspace: Workspace, teams: readonly Team[]): SeatedPlay {
  const { goal } = teams[0];
  if (teams.length === 1) return { goal, play: findBestPlay(workspace, goal) };
  const opposed = teams.length === 2 ? playAsTwoSides(workspace, teams) : undefined;
  return opposed ?? { goal, equilibrium: findEquilibrium(workspace, teams) };
}

function playAsTwoSides(
  { chain, loops, effort, traps, order }: Workspace,
  teams: readonly Team[],
): SeatedPlay | undefined {
  const [first, second] = teams.map(({ goal }) => payoffFor(chain, goal));
  const sum = constantSum(first, second);
  if (sum === undefined) return undefined;
  const playOf = (team: number): BestPlay =>
    findBestPlay(new Workspace(withRival(chain, teams[1 - team]), loops, effort), teams[team].goal);
  const play = playOf(0);
  const isSeconds = (node: number): boolean => teams[1].seats.includes(chain.menus[chain.menuOf[node]].seat ?? -1);

  // A rival is glad of a fight that never ends, but a seat scores 0. So each must be sure of its own part of the sum.
  const isStallAlike = first.stall === second.stall && (sum === 0 || first.objective.isMeasure);
  const always = (): boolean => true;
  if (!isStallAlike && traps.find(chain, order, always, always).length > 0) {
    const reply = playOf(1);
    const [own, others] = [sureOf(play, first), sureOf(reply, second)];
    const doubt = play.slack + reply.slack + 10 * TIE * (Math.abs(own) + Math.abs(others));
    if (!(Math.abs(own + others - sum) <= doubt)) return undefined;
    for (let node = 0; node < chain.nodes; node++) {
      const from = chain.firstAction[node];
      const end = from + chain.menus[chain.menuOf[node]].actions;
      if (isSeconds(node)) play.mixes.player.set(reply.mixes.player.subarray(from, end), from);
    }
  }
  const ownWorth = (node: number, worth: number): number =>
    isSeconds(node) ? second.sign * (sum - first.sign * worth) : worth;
  return { goal: teams[0].goal, play, ownWorth };
}

function withRival(chain: Chain, { seats }: Team): Chain {
  const turn = (menu: Menu): Menu =>
    seats.includes(menu.seat ?? -1) ? { ...menu, player: [], rival: menu.player } : menu;
  return { ...chain, menus: chain.menus.map(turn) };
}

function sureOf({ pessimistic }: BestPlay, { objective, sign }: Payoff): number {
  return sign * amountOf(objective, pessimistic.get(START, blankWorth()));
}
