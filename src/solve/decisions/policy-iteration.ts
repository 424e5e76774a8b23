import { quote } from "../../base/error.js";
import { outOfReach } from "../../base/out-of-reach.js";
import { actionCount, actionsOf, type Chain } from "../../chain/chain.js";
import { WORK_PER_NODE } from "../effort.js";
import { blankWorth } from "./objective.js";
import { EndAttractor, type Permits } from "./stalling.js";
import { TIE, type ValueFunction } from "./value-function.js";
import type { Workspace } from "./workspace.js";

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
  /** Without that, values may be off by `TIE` for each lap of a loop. */
  triesNearTies = true;
  private members: Int32Array = new Int32Array(0);
  private rounds = 0;
  private hasAvoider = false;
  /** Whether a near tie that was tried proved clearly worse. */
  private hasLost = false;
  private readonly chain: Chain;
  private readonly attractor: EndAttractor;
  private readonly best = blankWorth();
  private readonly other = blankWorth();

  constructor(
    private readonly values: ValueFunction,
    private readonly workspace: Workspace,
  ) {
    this.chain = values.chain;
    this.attractor = new EndAttractor(values);
  }

  solve(members: Int32Array): void {
    const { chain, values } = this;
    const { policy, isOpen } = values;
    this.members = members;
    this.rounds = 0;
    this.hasAvoider = members.some((state) => actionCount(chain, state) > 1 && !values.seeks(state));
    for (const state of members) {
      if (isOpen[policy[state]] === 0) policy[state] = isOpen.indexOf(1, chain.firstAction[state]);
    }
    // A measure is optimized over the strategies that end the fight, so the search must start from one.
    if (values.objective.isMeasure) this.attractor.steer(members, (_, action) => isOpen[action] === 1);
    this.answer();
    const mayNotEnd = members.filter((state) => Number.isNaN(values.good[state])).length;
    while (this.improve(true) || this.holdOut() || this.breakTie(false) || this.breakTie(true)) this.answer();
    if (!values.objective.isMeasure) return;
    // Only a round trip that gains something can draw the search into a policy that never ends.
    if (members.filter((state) => Number.isNaN(values.good[state])).length > mayNotEnd) throw this.endlessGain();
    for (const state of members) this.rejectEndlessGain(state);
  }

  /** A measure has no best value if a state can add to it as often as it likes and then move on. */
  rejectEndlessGain(state: number): void {
    const { chain, values } = this;
    const first = chain.firstAction[state];
    for (let action = first; action < first + actionCount(chain, state); action++) {
      const reward = values.rewardOf(state, action) * (values.seeks(state) ? 1 : -1);
      if (reward <= 0 || values.isOpen[action] === 0 || Number.isNaN(values.good[state])) continue;
      const targets = chain.targets.subarray(chain.firstEdge[action], chain.firstEdge[action + 1]);
      if (targets.every((target) => target === state)) throw this.endlessGain();
    }
  }

  /** Evaluates the policy, with the avoiding side's actions made the best reply to the seeking side's. */
  private answer(): void {
    const { values, members } = this;
    const { effort } = this.workspace;
    const isReply: Permits = (state, action) =>
      values.seeks(state) ? action === values.policy[state] : values.isOpen[action] === 1;
    const stallsInstead = (): boolean => !values.objective.isMeasure && this.stall(false, isReply);
    if (this.hasAvoider && values.objective.isMeasure) this.attractor.steer(members, isReply);
    do {
      effort.spend(2 * WORK_PER_NODE * members.length);
      if (++this.rounds > MOST_ROUNDS || effort.spent > 1) {
        throw outOfReach("The search for the best decisions did not settle in time.");
      }
      values.evaluate(members);
    } while (this.hasAvoider && (this.improve(false) || stallsInstead()));
  }

  /** The seeking side may gain by moves that only wait, though no single step shows it. True if it now does. */
  private holdOut(): boolean {
    const { isMeasure, stall } = this.values.objective;
    return isMeasure ? this.hasAvoider && this.outwait() : stall.good > 0 && this.stall(true, this.isTied);
  }

  /** Where both sides would rather that the other ended the fight, it falls to the one that wants less. */
  private outwait(): boolean {
    const { chain, values, other } = this;
    const { traps } = this.workspace;
    const seeks = (state: number): boolean => values.seeks(state);
    for (let states: Int32Array = this.members.filter((state) => !Number.isNaN(values.good[state])); ; ) {
      states = traps.find(chain, states, seeks, this.isTied);
      if (states.length === 0) return false;
      const isKept: Permits = (state, action) =>
        seeks(state)
          ? this.isTied(state, action) && traps.stays(chain, action)
          : values.isOpen[action] === 1 && !Number.isNaN(values.backUp(state, action, other).good);
      const kept = new Set([...states].flatMap((state) => actionsOf(chain, state).filter((one) => isKept(state, one))));
      const permits: Permits = (_, action) => kept.has(action);
      const endless = new Set(traps.find(chain, states, () => false, permits));
      if (endless.size === 0) {
        this.attractor.steer(states, permits);
        return true;
      }
      states = states.filter((state) => !endless.has(state));
    }
  }

  private readonly isTied: Permits = (state, action) => {
    const { values, best, other } = this;
    if (values.isOpen[action] === 0) return false;
    return values.advantage(state, values.backUp(state, action, other), values.get(state, best)) >= -TIE;
  };

  /** Has one side keep the fight going for ever, wherever it can and would gain by it. True if it didn't already. */
  private stall(seeks: boolean, permits: Permits): boolean {
    const { chain, values } = this;
    const { traps } = this.workspace;
    const stalls = (state: number): boolean => values.seeks(state) === seeks;
    const behind = this.members.filter((state) => values.overStall(state) === (seeks ? -1 : 1));
    let hasSwitched = false;
    for (const state of traps.find(chain, behind, stalls, permits)) {
      if (!stalls(state) || traps.stays(chain, values.policy[state])) continue;
      [values.policy[state]] = actionsOf(chain, state).filter(
        (action) => traps.stays(chain, action) && permits(state, action),
      );
      hasSwitched = true;
    }
    return hasSwitched;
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
      values.actionValue(state, taken, best);
      for (let action = first; action < first + count; action++) {
        if (action === taken || values.isOpen[action] === 0) continue;
        if (values.advantage(state, values.actionValue(state, action, other), best) <= TIE) continue;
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
   * together, and then singly, if a loss there may have hidden a gain.
   */
  private breakTie(seeks: boolean): boolean {
    const ties = this.triesNearTies ? this.nearTies(seeks) : [];
    if (ties.length === 0) return false;
    const trials = [
      ties.map((tied) => tied.reduce((a, b) => (b.gain > a.gain ? b : a))).filter(({ gain }) => gain > 0),
    ];
    for (let rank = 0; ties.some((tied) => rank < tied.length); rank++) {
      trials.push(ties.flatMap((tied) => tied[rank] ?? []));
    }
    this.hasLost = false;
    if (trials.some((trial) => this.tryOut(trial, seeks))) return true;
    const singles = this.hasLost && ties.length > 1 ? SINGLE_TRIAL_WORK / this.chain.nodes / 20 : 0;
    return ties.flat().some((single, tried) => tried + 1 <= singles && this.tryOut([single], seeks));
  }

  /** For each state that has any, the other actions that are worth about as much as the one taken. */
  private nearTies(seeks: boolean): Switch[][] {
    const { chain, values, best, other } = this;
    const ties: Switch[][] = [];
    for (const state of this.members) {
      const count = actionCount(chain, state);
      if (count === 1 || values.seeks(state) !== seeks || Number.isNaN(values.good[state]) || values.isCertain(state))
        continue;
      const first = chain.firstAction[state];
      const tied: Switch[] = [];
      values.actionValue(state, values.policy[state], best);
      for (let action = first; action < first + count; action++) {
        if (action === values.policy[state] || values.isOpen[action] === 0) continue;
        const gain = values.advantage(state, values.actionValue(state, action, other), best);
        if (gain >= -TIE) tied.push({ state, action, gain });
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
    const worthsBefore = switches.map(({ state }) => values.get(state, blankWorth()));
    for (const { state, action } of switches) values.policy[state] = action;
    if (seeks) this.answer();
    else values.evaluate(members);
    const gains = switches.map(({ state }, index) =>
      values.advantage(state, values.get(state, other), worthsBefore[index]),
    );

    this.rounds = rounds;
    restore();
    this.hasLost ||= gains.some((gain) => gain < -10 * TIE);
    if (!gains.some((gain) => gain > 10 * TIE)) return false;
    for (const [index, { state, action }] of switches.entries()) if (gains[index] > 0) values.policy[state] = action;
    return true;
  }

  private endlessGain(): Error {
    return outOfReach(
      `No strategy is best for ${quote(this.values.objective.name)}: putting off the end longer always does better.`,
    );
  }
}
