import { withRoom } from "../../base/growth.js";
import { outOfReach } from "../../base/out-of-reach.js";
import { beginsStep, type Chain, isRivals } from "../../chain/chain.js";
import type { Side } from "../../game/decision.js";
import { STEPS } from "../../game/referee.js";
import { Components } from "../loops/components.js";
import type { LoopSolver } from "../loops/loop-solver.js";
import { blankWorth, type Objective, type Worth } from "./objective.js";

/** Below this a number loses digits, and only the difference between it and 0 means anything. */
const TINY = 1e-305;
/** Values in a loop that are relatively closer than this may differ through rounding alone. */
export const TIE = 2e-12;

// The edges that a sum leaves out: none, those back to the same state, or those within the loaded loop.
const NOTHING = 0;
const ITSELF = 1;
const LOOP = 2;

/** What each state is worth under a policy. */
export class ValueFunction {
  /** By state: the action taken. */
  readonly policy: Int32Array;
  readonly good: Float64Array;
  readonly bad: Float64Array;
  /** Whether some policy that was tried could keep the fight going for ever. */
  hasStalled = false;
  /** By action, where the objective is a tally. */
  readonly rewards: Float64Array | undefined;
  private readonly countsSteps: boolean;
  private components: Components | undefined = undefined;
  private vectors = [new Float64Array(16), new Float64Array(16)];
  private readonly worth = blankWorth();

  constructor(
    readonly chain: Chain,
    readonly objective: Objective,
    private readonly loops: LoopSolver,
    /** By action: 1 if a policy may take it. */
    readonly isOpen: Uint8Array = new Uint8Array(chain.actions).fill(1),
  ) {
    this.rewards = objective.isMeasure ? chain.tallies.find(({ name }) => name === objective.name)?.means : undefined;
    this.countsSteps = objective.isMeasure && objective.name === STEPS;
    this.policy = chain.firstAction.slice(0, chain.nodes);
    this.good = new Float64Array(chain.nodes);
    this.bad = new Float64Array(chain.nodes);
  }

  /** Whether whoever decides at this state wants more `good`. */
  seeks(state: number): boolean {
    return isRivals(this.chain, state) ? this.objective.seeks.rival : this.objective.seeks.player;
  }

  /** How much better `a` is than `b` for whoever decides at the state, as a fraction of their size. */
  advantage(state: number, a: Worth, b: Worth): number {
    return this.lead(this.seeks(state), a, b);
  }

  advantageTo(side: Side, a: Worth, b: Worth): number {
    return this.lead(this.objective.seeks[side], a, b);
  }

  /** The same for a side that wants more `good`. Either side would rather have a fight that is sure to end. */
  gain(a: Worth, b: Worth): number {
    return this.lead(true, a, b);
  }

  /** 1 if the state is clearly more `good` than a fight that never ends, -1 if clearly less, and otherwise 0. */
  overStall(state: number): number {
    const gain = this.gain(this.get(state, this.worth), this.objective.stall);
    return Math.abs(gain) > TIE ? Math.sign(gain) : 0;
  }

  /** Whether it is sure of the highest score or the lowest, which it is without rounding. */
  isCertain(state: number): boolean {
    return !this.objective.isMeasure && (this.good[state] === 0 || this.bad[state] === 0);
  }

  rewardOf(state: number, action: number): number {
    if (this.rewards !== undefined) return this.rewards[action];
    return this.countsSteps && beginsStep(this.chain, state) ? 1 : 0;
  }

  get(state: number, into: Worth): Worth {
    into.good = this.good[state];
    into.bad = this.bad[state];
    return into;
  }

  set(state: number, { good, bad }: Worth): void {
    this.good[state] = good;
    this.bad[state] = bad;
  }

  /** Gives a function that puts these states' actions and values back as they are now. */
  remember(states: Int32Array): () => void {
    const arrays = [this.policy, this.good, this.bad];
    const copies = arrays.map((array) => new Float64Array(states).map((state) => array[state]));
    return () => {
      for (const [which, copy] of copies.entries()) {
        for (let place = 0; place < states.length; place++) arrays[which][states[place]] = copy[place];
      }
    };
  }

  /** The worth of taking an action until it leads out of the state, by the present values of where it leads. */
  actionValue(state: number, action: number, into: Worth): Worth {
    const leaving = this.sum(state, action, into, ITSELF);
    if (leaving < 0) return this.stall(into);
    into.good /= leaving || Number.MIN_VALUE;
    into.bad /= leaving || Number.MIN_VALUE;
    return into;
  }

  /** The worth of taking an action once. */
  backUp(state: number, action: number, into: Worth): Worth {
    this.sum(state, action, into, NOTHING);
    return into;
  }

  /** Works out the values of one component's members under the present policy. */
  evaluate(members: Int32Array): void {
    if (this.components === undefined) {
      this.components = new Components(this.chain);
      this.components.excludeAll();
    }
    const { components, policy } = this;
    components.restart(members);
    for (const state of members) components.search(state, policy);
    for (let start = 0, end = 0; start < components.length; start = end) {
      end = components.endOf(start);
      const state = components.order[start];
      if (end - start === 1) this.set(state, this.actionValue(state, policy[state], this.worth));
      else this.evaluateLoop(components.order.subarray(start, end));
    }
  }

  private lead(seeks: boolean, a: Worth, b: Worth): number {
    if (Number.isNaN(a.good + b.good)) return Number(Number.isNaN(b.good)) - Number(Number.isNaN(a.good));
    let gain: number;
    if (this.objective.isMeasure) gain = (a.good - a.bad - (b.good - b.bad)) / (a.good + a.bad + b.good + b.bad + TINY);
    else gain = a.good + b.good < a.bad + b.bad ? relativeGain(a.good, b.good) : relativeGain(b.bad, a.bad);
    return seeks ? gain : -gain;
  }

  private evaluateLoop(members: Int32Array): void {
    const { worth } = this;
    if (!this.loops.load(this.chain, members, this.policy).hasExit) {
      for (const state of members) this.set(state, this.stall(worth));
      return;
    }
    if (members.length > this.vectors[0].length)
      this.vectors = this.vectors.map((old) => withRoom(old, members.length));
    const [good, bad] = this.vectors;
    let anyGood = 0;
    let anyBad = 0;
    for (let place = 0; place < members.length; place++) {
      this.sum(members[place], this.policy[members[place]], worth, LOOP);
      good[place] = worth.good;
      bad[place] = worth.bad;
      anyGood += worth.good;
      anyBad += worth.bad;
    }
    if (Number.isNaN(anyGood)) {
      for (const state of members) this.set(state, this.stall(worth));
      return;
    }
    this.loops.solveValues(this.vectors);
    for (let place = 0; place < members.length; place++) {
      if (!Number.isFinite(good[place] + bad[place])) {
        throw outOfReach("The fight has a loop whose way out is too unlikely for its decisions to be weighed.");
      }
      this.good[members[place]] = Math.max(good[place], anyGood > 0 ? Number.MIN_VALUE : 0);
      this.bad[members[place]] = Math.max(bad[place], anyBad > 0 ? Number.MIN_VALUE : 0);
    }
  }

  /**
   * Adds up an action's reward and its edges, but for those that it `skips`.
   * Gives the chance of the edges counted, or -1 if there were none. What is possible never rounds to 0.
   */
  private sum(state: number, action: number, into: Worth, skips: number): number {
    const { targets, chances, firstEdge, firstChance } = this.chain;
    const { objective } = this;
    const reward = this.rewardOf(state, action);
    let good = Math.max(reward, 0);
    let bad = Math.max(-reward, 0);
    let anyGood = 0;
    let anyBad = 0;
    let counted = -1;
    for (let edge = firstEdge[action], at = firstChance[action]; edge < firstEdge[action + 1]; edge++, at++) {
      const target = targets[edge];
      if (skips === LOOP ? this.loops.loop.contains(target) : skips === ITSELF && target === state) continue;
      const targetGood = target < 0 ? objective.good[~target] : this.good[target];
      const targetBad = target < 0 ? objective.bad[~target] : this.bad[target];
      good += chances[at] * targetGood;
      bad += chances[at] * targetBad;
      anyGood += targetGood;
      anyBad += targetBad;
      counted = Math.max(counted, 0) + chances[at];
    }
    into.good = good === 0 && anyGood > 0 ? Number.MIN_VALUE : good;
    into.bad = bad === 0 && anyBad > 0 ? Number.MIN_VALUE : bad;
    return counted;
  }

  private stall(into: Worth): Worth {
    this.hasStalled = true;
    into.good = this.objective.stall.good;
    into.bad = this.objective.stall.bad;
    return into;
  }
}

function relativeGain(a: number, b: number): number {
  if (a === 0 || b === 0) return Math.sign(a - b);
  return a + b < TINY ? 0 : (a - b) / (a + b);
}
