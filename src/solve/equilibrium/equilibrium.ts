// Several teams with everything in sight. They take best replies until none changes. Where that cycles, as when a
// losing seat picks the winner, they mix by a softmax that is cooled step by step. Either way, each team's best reply
// is then solved, and what it would gain is the proof.
import { quote } from "../../base/error.js";
import { outOfReach } from "../../base/out-of-reach.js";
import { actionCount, actionsOf, hasRemainder, START } from "../../chain/chain.js";
import type { Advise } from "../../chain/policy.js";
import type { Team } from "../../game/seats.js";
import { BackwardInduction } from "../decisions/backward-induction.js";
import { findBestPlay } from "../decisions/best-play.js";
import { inducedChain, type Mixes } from "../decisions/induced-chain.js";
import { amountOf, blankWorth } from "../decisions/objective.js";
import { TIE } from "../decisions/value-function.js";
import { Workspace } from "../decisions/workspace.js";
import { Dynamics } from "./dynamics.js";
import { followLogitPath } from "./logit-path.js";
import { mayNotEnd, payoffFor } from "./payoff.js";
import { leadsTo, Profile } from "./profile.js";

export interface Equilibrium extends Proof {
  readonly mixes: Mixes;
  readonly profile: Profile;
  /** By menu: an index into the teams. */
  readonly teamOf: readonly number[];
  /** Whether best replies came to an end, or else cycled only where that changes nothing for the game as a whole. */
  readonly isSettled: boolean;
}

interface Proof {
  readonly gain: number;
  /** The greatest part of its stakes that a team could gain. */
  readonly relativeGain: number;
  /** How far the part that was not explored could move a team's best reply, as a chance. */
  readonly regret: number;
}

/** As fractions of a team's stakes. */
const FIRST_TEMPERATURE = 0.03;
const GOOD_ENOUGH = 0.001;
const COOLING = 3;
/** While it is hotter than this many times `GOOD_ENOUGH`, the softmax gives away too much to be worth proving. */
const TOO_HOT = 2;
const MOST_TEMPERATURES = 8;

export function findEquilibrium(workspace: Workspace, teams: readonly Team[]): Equilibrium {
  const { chain, effort } = workspace;
  const teamOf = chain.menus.map(({ seat = -1 }) => teams.findIndex(({ seats }) => seats.includes(seat)));
  const payoffs = teams.map(({ goal }) => payoffFor(chain, goal));
  const profile = new Profile(workspace, payoffs);
  const dynamics = new Dynamics(profile, teamOf, workspace);
  /** The first member of each loop that has cycled. */
  const cycling = new Set<number>();
  const workBack = (inCycle: (members: Int32Array) => void): void => {
    const solveLoop = (members: Int32Array): void => {
      if (!cycling.has(members[0]) && !dynamics.settle(members)) cycling.add(members[0]);
      if (cycling.has(members[0])) inCycle(members);
      if (effort.spent > 1) throw outOfReach("The search for each seat's best decisions did not settle in time.");
    };
    workspace.workBack((node) => {
      if (leadsTo(chain, node, node)) return solveLoop(Int32Array.of(node));
      dynamics.reply(node);
      profile.backUp(node);
    }, solveLoop);
  };
  const found = { mixes: { player: profile.shares, rival: profile.shares }, profile, teamOf };

  workBack(() => {});
  if (cycling.size === 0) return { ...found, isSettled: true, ...proveGain(workspace, found, teams, "solve") };

  const stakes = teams.map((_, team) => stakesOf(profile, team));
  const atFirst = teams.map((_, team) => profile.value(START, team));
  const isUnmoved = (): boolean =>
    atFirst.every((value, team) => Math.abs(profile.value(START, team) - value) <= TIE * stakes[team]);
  let isFollowed = true;
  workBack((members) => {
    isFollowed &&= followLogitPath(profile, members, { teamOf, stakes, effort });
  });
  if (isFollowed) {
    const proof = proveGain(workspace, found, teams, "solveRoughly");
    if (proof.relativeGain <= GOOD_ENOUGH) return { ...found, isSettled: isUnmoved() && proof.gain === 0, ...proof };
  }

  let isSettled = true;
  let best: { proof: Proof; shares: Float64Array } | undefined;
  for (let stage = 0, heat = FIRST_TEMPERATURE; stage < MOST_TEMPERATURES; stage++, heat /= COOLING) {
    const softmax = { temperatures: stakes.map((size) => heat * size), step: 1 / (2 + stage ** 2) };
    const isProved = heat <= TOO_HOT * GOOD_ENOUGH;
    workBack((members) => {
      dynamics.soften(members, softmax);
      if (isProved) profile.evaluate(members);
    });
    isSettled &&= isUnmoved();
    if (!isProved) continue;
    const proof = proveGain(workspace, found, teams, "solveRoughly");
    if (!best || proof.relativeGain < best.proof.relativeGain) best = { proof, shares: profile.shares.slice() };
    if (proof.relativeGain <= GOOD_ENOUGH) return { ...found, isSettled: isSettled && proof.gain === 0, ...proof };
    if (effort.spent > 1 / 2) break;
  }
  const { proof, shares } = best as NonNullable<typeof best>;
  profile.shares.set(shares);
  const evaluate = (members: Int32Array): void => profile.evaluate(members);
  workspace.workBack((node) => evaluate(Int32Array.of(node)), evaluate);
  return { ...found, isSettled: false, ...proof };
}

/** An option's worth is what the seat's own goal comes to if it is taken, and all then play as the equilibrium has it. */
export function adviseBy({ profile, teamOf }: Equilibrium): Advise {
  const { chain, payoffs } = profile;
  return (node, { shares, worths }) => {
    const team = teamOf[chain.menuOf[node]];
    actionsOf(chain, node).forEach((action, option) => {
      const worth = team < 0 ? Number.NaN : payoffs[team].sign * profile.worth(action, team);
      shares[option] = profile.shares[action];
      worths[option] = mayNotEnd(worth) ? Number.NaN : worth;
    });
  };
}

/** Solves each team's best reply to the others' shares, as a game for one. */
function proveGain(
  workspace: Workspace,
  { profile, teamOf }: Pick<Equilibrium, "profile" | "teamOf">,
  teams: readonly Team[],
  care: "solve" | "solveRoughly",
): Proof {
  const { chain, loops, effort } = workspace;
  const proofs = profile.payoffs.map(({ objective, sign }, team): Proof => {
    const value = profile.value(START, team);
    const others = profile.shares.slice();
    const favorites: [node: number, action: number][] = [];
    for (let node = 0; node < chain.nodes; node++) {
      if (teamOf[chain.menuOf[node]] !== team) continue;
      const first = chain.firstAction[node];
      let favorite = first;
      for (let action = first; action < first + actionCount(chain, node); action++) {
        if (profile.shares[action] > profile.shares[favorite]) favorite = action;
        others[action] = 0;
      }
      favorites.push([node, favorite]);
    }
    const alone = inducedChain(chain, { player: others });
    const partial = hasRemainder(chain)
      ? findBestPlay(new Workspace(alone, loops, effort), teams[team].goal)
      : undefined;
    const solve = (): BackwardInduction => {
      const induction = new BackwardInduction(workspace, alone, objective);
      for (const [node, action] of favorites) induction.values.policy[node] = action;
      return induction[care]();
    };
    const worth = (partial?.optimistic ?? solve().values).get(START, blankWorth());
    const gain = sign * amountOf(objective, worth) - value;
    if (Number.isNaN(gain) || mayNotEnd(value))
      throw outOfReach(`No strategy is sure to end the fight, so none is best for ${quote(objective.name)}.`);
    const stakes = stakesOf(profile, team);
    const beyondRounding = gain > TIE * stakes ? gain : 0;
    return { gain: beyondRounding, relativeGain: beyondRounding / stakes, regret: partial?.regret ?? 0 };
  });
  const greatest = (part: keyof Proof): number => Math.max(...proofs.map((proof) => proof[part]));
  return { gain: greatest("gain"), relativeGain: greatest("relativeGain"), regret: greatest("regret") };
}

/** The distance between the best that can happen to a team and the worst, or 1 if there is none. */
function stakesOf(profile: Profile, team: number): number {
  const { nodes, endings } = profile.chain;
  let [least, most] = [Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY];
  for (let target = -endings.length; target < nodes; target++) {
    const value = profile.value(target, team);
    if (mayNotEnd(value)) continue;
    least = Math.min(least, value);
    most = Math.max(most, value);
  }
  return most - least || 1;
}
