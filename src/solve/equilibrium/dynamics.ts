// How the teams change their play in answer to each other. None of it is sure to settle, so what it finds is only
// a candidate, which equilibrium.ts puts to the proof.
import { actionCount, actionsOf } from "../../chain/chain.js";
import { TIE } from "../decisions/value-function.js";
import type { Workspace } from "../decisions/workspace.js";
import { WORK_PER_NODE } from "../effort.js";
import type { Profile } from "./profile.js";

/** A search has cycled once it goes this long without fewer changes than it has had before. */
const PATIENCE = 12;
/** At one temperature, the sweeps' steps add up to this. By then a mix has all but forgotten where it began. */
const DISTANCE = 6;
/** A smaller share is dropped. */
const LEAST_SHARE = 1e-5;
/** Sweeps can't keep up with the values of a loop that lasts longer than this, and needn't with one of fewer nodes. */
const MOST_STEPS_TO_SWEEP = 200;

/** A loop of more nodes is not solved over and over once sweeps have cycled. */
const LARGE_LOOP = 5000;

const EVERY_TEAM = -1;

export interface Softmax {
  /** By team. */
  readonly temperatures: readonly number[];
  /** How far a mix moves toward it in one sweep. A whole step would cycle as best replies do. */
  readonly step: number;
}

export class Dynamics {
  private readonly worths: Float64Array;
  private readonly lengths: Float64Array;
  /** By team: worths on both sides of 0 are rounded by the size of the stakes, and not by their own. */
  private readonly noise: number[];

  /** `teamOf` is by menu. */
  constructor(
    private readonly profile: Profile,
    private readonly teamOf: readonly number[],
    private readonly workspace: Workspace,
  ) {
    const most = profile.chain.menus.reduce((widest, { actions }) => Math.max(widest, actions), 1);
    [this.worths, this.lengths] = [new Float64Array(most), new Float64Array(most)];
    this.noise = profile.payoffs.map(({ byEnding, byAction = new Float64Array(0) }) => {
      const [up, down] = [1, -1].map((sign) =>
        Math.max(...[byEnding, byAction].map((all) => all.reduce((size, one) => Math.max(size, sign * one), 0))),
      );
      return Math.min(up, down);
    });
  }

  /**
   * Gives a node's team its best reply, and tells whether that is a change. Of the best actions it takes the
   * quickest, and shares evenly what still ties. If only one `team` replies, it keeps whatever is as good.
   */
  reply(node: number, team = EVERY_TEAM): boolean {
    const { profile, worths, lengths } = this;
    const { chain, shares } = profile;
    const count = actionCount(chain, node);
    const mover = this.teamOf[chain.menuOf[node]];
    if (count === 1 || (team !== EVERY_TEAM && team !== mover)) return false;
    const first = chain.firstAction[node];
    const best = this.weigh(first, count, mover);
    const enough = best - TIE * (Math.abs(best) + this.noise[mover]);
    let tied = 0;
    let isContent = team === mover;
    for (let option = 0; option < count; option++) {
      if (worths[option] >= enough) tied++;
      else if (shares[first + option] > 0) isContent = false;
    }
    if (isContent) return false;

    let shortest = Number.POSITIVE_INFINITY;
    for (let option = 0; option < count; option++) {
      if (worths[option] < enough) lengths[option] = Number.POSITIVE_INFINITY;
      else lengths[option] = tied === 1 ? 0 : profile.worth(first + option, profile.steps);
      shortest = Math.min(shortest, lengths[option]);
    }
    shortest *= 1 + TIE;
    let taken = 0;
    for (let option = 0; option < count; option++) if (lengths[option] <= shortest) taken++;
    let hasChanged = false;
    for (let option = 0; option < count; option++) {
      const share = lengths[option] <= shortest ? 1 / taken : 0;
      hasChanged ||= share !== shares[first + option];
      shares[first + option] = share;
    }
    return hasChanged;
  }

  /** Takes best replies in a loop until none changes, and tells whether they came to that. */
  settle(members: Int32Array): boolean {
    const { profile } = this;
    // Sweeps alone are much cheaper than solving the loop, and do most of the work.
    this.sweep(members);
    const isCalm = untilSteady(() => this.sweep(members));
    if (!isCalm && members.length > LARGE_LOOP) return false;
    const solveAndSweep = (team?: number): number => {
      profile.evaluate(members);
      return this.sweep(members, team) || this.holdOut(members);
    };
    if (untilSteady(solveAndSweep)) return true;
    // Teams that change at once can chase each other, and so can ties that are broken afresh.
    return untilSteady(() => profile.payoffs.reduce((changes, _, team) => changes + solveAndSweep(team), 0));
  }

  /** Moves each mix in a loop toward the softmax of its options' worths. */
  soften(members: Int32Array, softmax: Softmax): void {
    const { profile } = this;
    // In order of number, a sweep reads memory straight through, and takes half the time.
    const inOrder = members.toSorted().reverse();
    for (let sweeps = 0; sweeps < DISTANCE / softmax.step; sweeps++) {
      const longest = this.softenOnce(inOrder, softmax);
      this.workspace.effort.spend(WORK_PER_NODE * members.length);
      if (longest > MOST_STEPS_TO_SWEEP || members.length < MOST_STEPS_TO_SWEEP) profile.evaluate(members);
    }
  }

  /** Gives the most steps that the fight is expected to last from any member. */
  private softenOnce(members: Int32Array, softmax: Softmax): number {
    const { profile } = this;
    let longest = 0;
    for (let place = 0; place < members.length; place++) {
      this.softenNode(members[place], softmax);
      profile.backUp(members[place]);
      longest = Math.max(longest, profile.value(members[place], profile.steps));
    }
    return longest;
  }

  /** A team that is losing may do better by never ending the fight, though no single step shows it. Gives the changes. */
  private holdOut(members: Int32Array): number {
    const { profile, teamOf } = this;
    const { chain, shares, payoffs } = profile;
    const { traps } = this.workspace;
    for (const [team, { stall }] of payoffs.entries()) {
      const isOwn = (node: number): boolean => teamOf[chain.menuOf[node]] === team;
      const losing = members.filter((node) => profile.value(node, team) < stall - TIE * this.noise[team]);
      const own = traps.find(chain, losing, isOwn, (node, action) => isOwn(node) || shares[action] > 0).filter(isOwn);
      for (const node of own) {
        const staying = actionsOf(chain, node).filter((action) => traps.stays(chain, action));
        for (const action of actionsOf(chain, node)) shares[action] = staying.includes(action) ? 1 / staying.length : 0;
      }
      if (own.length > 0) return own.length;
    }
    return 0;
  }

  /** Gives the number of changes. */
  private sweep(members: Int32Array, team?: number): number {
    let changes = 0;
    for (const node of members) {
      if (this.reply(node, team)) changes++;
      this.profile.backUp(node);
    }
    this.workspace.effort.spend(WORK_PER_NODE * members.length);
    return changes;
  }

  private softenNode(node: number, { temperatures, step }: Softmax): void {
    const { worths } = this;
    const { chain, shares } = this.profile;
    const count = actionCount(chain, node);
    if (count === 1) return;
    const first = chain.firstAction[node];
    const mover = this.teamOf[chain.menuOf[node]];
    const best = this.weigh(first, count, mover);
    let total = 0;
    for (let option = 0; option < count; option++) {
      worths[option] = Math.exp((worths[option] - best) / temperatures[mover]);
      total += worths[option];
    }
    let kept = 0;
    for (let option = 0; option < count; option++) {
      const share = (1 - step) * shares[first + option] + (step * worths[option]) / total;
      shares[first + option] = share < LEAST_SHARE ? 0 : share;
      kept += shares[first + option];
    }
    for (let option = 0; option < count; option++) shares[first + option] /= kept;
  }

  /** Puts the options' worths in `worths`, and gives the greatest. */
  private weigh(first: number, count: number, team: number): number {
    let best = Number.NEGATIVE_INFINITY;
    for (let option = 0; option < count; option++) {
      this.worths[option] = this.profile.worth(first + option, team);
      best = Math.max(best, this.worths[option]);
    }
    return best;
  }
}

/** Repeats a round until it makes no changes, unless it has cycled. */
function untilSteady(round: () => number): boolean {
  for (let fewest = 0, most = 0, waited = 0; waited < PATIENCE; waited++) {
    const changes = round();
    if (changes === 0) return true;
    // Changes spread from the endings before they die down.
    if (changes < fewest || changes > most) [fewest, most, waited] = [changes, Math.max(most, changes), 0];
  }
  return false;
}
