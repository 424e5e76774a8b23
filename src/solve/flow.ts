import { withRoom } from "../base/growth.js";
import type { Chain } from "../chain/chain.js";
import { beginsStep, START } from "../chain/chain.js";
import { Components } from "./components.js";
import type { LoopSolver } from "./loop-solver.js";

/** A fight that lasts longer than this on average is past what a number can hold. */
const MOST_VISITS = 1e300;

/**
 * Follows all chance from the start to the endings, under one policy. It needs one number for each state however
 * many outcomes and measures there are.
 */
export class Flow {
  /** By ending. */
  readonly chances: Float64Array;
  /** By ending: 1 if it can happen, even where its chance has rounded to 0. */
  readonly isPossible: Uint8Array;
  endless = 0;
  canBeEndless = false;
  /** The chance of entering a loop whose way out is too unlikely for a number to hold. */
  stuck = 0;
  steps = 0;
  /** By tally: the mean of what is added, and of what is taken away. Infinite if an endless fight keeps at it. */
  readonly gains: number[];
  readonly losses: number[];
  /** By state: the chance of arriving from an earlier component. */
  private readonly arrivals: Float64Array;
  private visits = new Float64Array(16);

  constructor(
    private readonly chain: Chain,
    private readonly policy: Int32Array,
    private readonly loops: LoopSolver,
  ) {
    this.chances = new Float64Array(chain.endings.length);
    this.isPossible = new Uint8Array(chain.endings.length);
    this.gains = chain.tallies.map(() => 0);
    this.losses = chain.tallies.map(() => 0);
    this.arrivals = new Float64Array(chain.nodes);
    this.arrivals[START] = 1;

    const components = new Components(chain);
    components.search(START, policy);
    const { order, opens } = components;
    for (let end = components.length, start = end - 1; end > 0; end = start--) {
      while (opens[start] === 0) start--;
      if (end - start > 1 || !this.passThrough(order[start])) this.passThroughLoop(order.subarray(start, end));
    }
  }

  /** The usual case: a state that the fight never returns to once it has left. False if it can't be left. */
  private passThrough(state: number): boolean {
    const { targets, chances, firstEdge, firstChance } = this.chain;
    const action = this.policy[state];
    let leaving = 0;
    for (let edge = firstEdge[action], at = firstChance[action]; edge < firstEdge[action + 1]; edge++, at++) {
      if (targets[edge] !== state) leaving += chances[at];
    }
    if (leaving < 1 / MOST_VISITS) return false;
    this.leave(state, this.arrivals[state] / leaving);
    return true;
  }

  private passThroughLoop(members: Int32Array): void {
    const { loop } = this.loops;
    loop.load(members, this.policy);
    this.visits = withRoom(this.visits, members.length);
    const { visits } = this;
    let entering = 0;
    for (let place = 0; place < members.length; place++) {
      visits[place] = this.arrivals[members[place]];
      entering += visits[place];
    }
    if (!loop.hasExit) {
      this.stayForever(members, entering);
      return;
    }

    this.loops.solveVisits(visits);
    let isSolved = true;
    for (let place = 0; place < members.length; place++) isSolved &&= visits[place] <= MOST_VISITS * entering;
    if (!isSolved) this.stuck += entering;
    // What this sends to other members does no harm: their arrivals are not read again.
    for (let place = 0; place < members.length; place++) this.leave(members[place], isSolved ? visits[place] : 0);
  }

  private leave(state: number, visits: number): void {
    const { targets, chances, firstEdge, firstChance, tallies } = this.chain;
    const action = this.policy[state];
    for (let edge = firstEdge[action], at = firstChance[action]; edge < firstEdge[action + 1]; edge++, at++) {
      const target = targets[edge];
      if (target >= 0) this.arrivals[target] += visits * chances[at];
      else {
        this.chances[~target] += visits * chances[at];
        this.isPossible[~target] = 1;
      }
    }
    if (beginsStep(this.chain, state)) this.steps += visits;
    for (let tally = 0; tally < tallies.length; tally++) {
      const amount = tallies[tally].means[action];
      if (amount > 0) this.gains[tally] += visits * amount;
      else if (amount < 0) this.losses[tally] -= visits * amount;
    }
  }

  private stayForever(members: Int32Array, entering: number): void {
    this.endless += entering;
    this.canBeEndless = true;
    for (const [tally, { means: amounts }] of this.chain.tallies.entries()) {
      if (members.some((state) => amounts[this.policy[state]] > 0)) this.gains[tally] = Number.POSITIVE_INFINITY;
      if (members.some((state) => amounts[this.policy[state]] < 0)) this.losses[tally] = Number.POSITIVE_INFINITY;
    }
  }
}
