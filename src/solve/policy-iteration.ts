import { quote } from "../base/error.js";
import { outOfReach } from "../base/out-of-reach.js";
import type { Chain } from "../chain/chain.js";
import { actionCount } from "../chain/chain.js";
import type { Worth } from "./aim.js";
import { Staller } from "./stalling.js";
import type { Values } from "./values.js";

/** Values in a loop that are relatively closer than this may differ through rounding alone. */
export const TIE = 2e-12;
const MOST_ROUNDS = 10_000;
/** Near ties are also tried one by one, as far as this many evaluations of states allow. */
const SINGLE_TRIAL_WORK = 2e6;

interface Switch {
  state: number;
  action: number;
  gain: number;
}

/**
 * Finds the best actions within one loop: evaluate the policy exactly, switch to whatever then looks better, and
 * repeat. With two sides, the one that avoids the goal answers each change by the one that seeks it in full.
 */
export class PolicyIteration {
  private members: Int32Array = new Int32Array(0);
  private rounds = 0;
  private staller: Staller | undefined = undefined;
  private hasAvoider = false;
  private readonly best: Worth = { good: 0, bad: 0 };
  private readonly other: Worth = { good: 0, bad: 0 };

  constructor(
    private readonly chain: Chain,
    private readonly values: Values,
  ) {}

  solve(members: Int32Array): void {
    const { chain, values } = this;
    this.members = members;
    this.rounds = 0;
    this.hasAvoider = members.some((state) => actionCount(chain, state) > 1 && !values.seeks(state));
    this.answer();
    const mayNotEnd = members.filter((state) => Number.isNaN(values.good[state])).length;
    while (this.improve(true) || this.breakTie(false) || this.breakTie(true)) this.answer();
    if (!values.aim.isMeasure) return;
    // Only a round trip that gains something can draw the search into a policy that never ends.
    if (members.filter((state) => Number.isNaN(values.good[state])).length > mayNotEnd) throw this.endlessGain();
    for (const state of members) this.rejectEndlessGain(state);
  }

  /** A measure has no best value if a state can add to it as often as it likes and then move on. */
  rejectEndlessGain(state: number): void {
    const { chain, values } = this;
    const first = chain.firstAction[state];
    for (let action = first; action < first + actionCount(chain, state); action++) {
      const edge = chain.firstEdge[action];
      if (chain.firstEdge[action + 1] > edge + 1 || chain.targets[edge] !== state) continue;
      const reward = (values.aim.rewards?.[action] ?? 0) * (values.seeks(state) ? 1 : -1);
      if (reward > 0 && !Number.isNaN(values.good[state])) throw this.endlessGain();
    }
  }

  /** Evaluates the policy, with the avoiding side's actions made the best reply to the seeking side's. */
  private answer(): void {
    const { values, members } = this;
    if (this.hasAvoider && !values.aim.isMeasure) {
      this.staller ??= new Staller(this.chain, values.policy);
      this.staller.stall(members, (state) => !values.seeks(state));
    }
    do {
      if (++this.rounds > MOST_ROUNDS) throw outOfReach("The search for the best decisions did not settle.");
      values.evaluate(members);
    } while (this.hasAvoider && this.improve(false));
  }

  /** Switches one side to each action that is clearly better. Each gain counts at once for the states after it. */
  private improve(seeks: boolean): boolean {
    const { chain, values, members, best, other } = this;
    let hasSwitched = false;
    for (let step = 0; step < members.length; step++) {
      const state = members[this.rounds % 2 === 1 ? step : members.length - 1 - step];
      const count = actionCount(chain, state);
      if ((count > 1 && values.seeks(state) !== seeks) || Number.isNaN(values.good[state])) continue;
      const first = chain.firstAction[state];
      const taken = values.policy[state];
      values.weigh(state, taken, best);
      for (let action = first; action < first + count; action++) {
        if (action === taken || values.advantage(state, values.weigh(state, action, other), best) <= TIE) continue;
        values.policy[state] = action;
        Object.assign(best, other);
        hasSwitched = true;
      }
      if (hasSwitched) values.set(state, best);
    }
    return hasSwitched;
  }

  /**
   * A gain that rounds to nothing in one step can add up over a slow loop. So near ties are put to the test by
   * solving the loop with them: those that lean the right way together, each state's first, second and so on
   * together, and then singly.
   */
  private breakTie(seeks: boolean): boolean {
    const ties = this.nearTies(seeks);
    if (ties.length === 0) return false;
    const trials = [
      ties.map((tied) => tied.reduce((a, b) => (b.gain > a.gain ? b : a))).filter(({ gain }) => gain > 0),
    ];
    for (let rank = 0; ties.some((tied) => rank < tied.length); rank++) {
      trials.push(ties.flatMap((tied) => tied[rank] ?? []));
    }
    const singles = ties.flat().slice(0, ties.length === 1 ? 0 : SINGLE_TRIAL_WORK / this.chain.nodes / 20);
    return [...trials, ...singles.map((single) => [single])].some((trial) => this.tryOut(trial, seeks));
  }

  /** For each state that has any, the other actions that are worth about as much as the one taken. */
  private nearTies(seeks: boolean): Switch[][] {
    const { chain, values, best, other } = this;
    const ties: Switch[][] = [];
    for (const state of this.members) {
      const count = actionCount(chain, state);
      if (count === 1 || values.seeks(state) !== seeks || Number.isNaN(values.good[state])) continue;
      const first = chain.firstAction[state];
      const tied: Switch[] = [];
      values.weigh(state, values.policy[state], best);
      // What is certain or impossible is so without rounding.
      if (!values.aim.isMeasure && (best.good === 0 || best.bad === 0)) continue;
      for (let action = first; action < first + count; action++) {
        const gain = values.advantage(state, values.weigh(state, action, other), best);
        if (action !== values.policy[state] && gain >= -TIE) tied.push({ state, action, gain });
      }
      if (tied.length > 0) ties.push(tied);
    }
    return ties;
  }

  /** Solves the loop with these switches. If any state clearly gains, keeps those that gain and gives true. */
  private tryOut(switches: Switch[], seeks: boolean): boolean {
    if (switches.length === 0) return false;
    const { values, members, rounds, other } = this;
    const restore = values.remember(members);
    const worthsBefore = switches.map(({ state }) => values.get(state, { good: 0, bad: 0 }));
    for (const { state, action } of switches) values.policy[state] = action;
    if (seeks) this.answer();
    else values.evaluate(members);
    const gains = switches.map(({ state }, index) =>
      values.advantage(state, values.get(state, other), worthsBefore[index]),
    );

    const { hasStalled } = values;
    this.rounds = rounds;
    restore();
    values.hasBrokenTie ||= !hasStalled && gains.some((gain) => gain < -10 * TIE);
    if (!gains.some((gain) => gain > 10 * TIE)) return false;
    values.hasBrokenTie = true;
    for (const [index, { state, action }] of switches.entries()) if (gains[index] > 0) values.policy[state] = action;
    return true;
  }

  private endlessGain(): Error {
    return outOfReach(
      `No strategy is best for ${quote(this.values.aim.name)}: putting off the end longer always does better.`,
    );
  }
}
