import { withRoom } from "../base/growth.js";
import { beginsStep, type Chain, START } from "../chain/chain.js";
import { WORK_PER_NODE } from "./effort.js";
import { Components } from "./loops/components.js";
import type { LoopSolver } from "./loops/loop-solver.js";

/** A fight that lasts longer than this on average is past what a number can hold. */
const MOST_VISITS = 1e300;
const MOST_AWAITED = 2 ** 16 - 1;
const NODES_BETWEEN_REPORTS = 2 ** 16;

/** Nodes that the fight goes round for ever, once it has come to any of them. */
export interface Stall {
  members: Int32Array;
  chance: number;
}

/**
 * Follows all chance from the start to the endings, in a chain with no decisions left. It needs 10 bytes for each
 * node however many outcomes and measures there are.
 */
export class Flow {
  /** By ending. */
  readonly chances: Float64Array;
  /** By ending: 1 if it can happen, even where its chance has rounded to 0. */
  readonly isPossible: Uint8Array;
  readonly stalls: Stall[] = [];
  /** The chance of entering a loop whose way out is too unlikely for a number to hold. */
  stuck = 0;
  /** The mean number of steps before the fight ends or stalls. */
  steps = 0;
  /** By tally: the means of what is added in those, and of what is taken away. */
  readonly gains: Float64Array;
  readonly losses: Float64Array;
  /** By node: the mean number of visits, or 0 in a stall. Until it is passed, the chance of arriving so far. */
  readonly visits: Float64Array;
  /** By node: the edges into it from other nodes that have not been passed. */
  private readonly awaited: Uint16Array;
  /** Those past the most that `awaited` can hold. */
  private readonly alsoAwaited = new Map<number, number>();
  /** The nodes that await nothing. */
  private readonly ready: number[] = [];
  private vector = new Float64Array(16);

  constructor(
    readonly chain: Chain,
    private readonly loops: LoopSolver,
  ) {
    this.chances = new Float64Array(chain.endings.length);
    this.isPossible = new Uint8Array(chain.endings.length);
    this.gains = new Float64Array(chain.tallies.length);
    this.losses = new Float64Array(chain.tallies.length);
    this.visits = new Float64Array(chain.nodes);
    this.awaited = new Uint16Array(chain.nodes);
    this.visits[START] = 1;

    const reached = this.countEdges();
    if (this.passUpToLoops() < reached) this.passComponents();
  }

  get endless(): number {
    return this.stalls.reduce((sum, { chance }) => sum + chance, 0);
  }

  /** Gives the number of nodes that the fight can reach. */
  private countEdges(): number {
    const { targets, firstEdge, firstAction } = this.chain;
    const { awaited, alsoAwaited } = this;
    let reached = 0;
    for (const found = [START]; found.length > 0; reached++) {
      const node = found.pop() as number;
      const end = firstEdge[firstAction[node] + 1];
      for (let edge = firstEdge[firstAction[node]]; edge < end; edge++) {
        const target = targets[edge];
        if (target < 0 || target === node) continue;
        if (awaited[target] === MOST_AWAITED) alsoAwaited.set(target, (alsoAwaited.get(target) ?? 0) + 1);
        else if (awaited[target]++ === 0) found.push(target);
      }
    }
    return reached;
  }

  /** Passes each node as soon as all its chance has arrived, which a loop's never does. Gives how many that was. */
  private passUpToLoops(): number {
    const { ready } = this;
    const { effort } = this.loops;
    let passed = 0;
    for (ready.push(START); ready.length > 0; ) {
      this.passAlone(ready.pop() as number);
      if (++passed % NODES_BETWEEN_REPORTS > 0) continue;
      effort.done = passed;
      effort.spend(WORK_PER_NODE * NODES_BETWEEN_REPORTS);
    }
    return passed;
  }

  private passComponents(): void {
    const { chain, awaited } = this;
    const components = new Components(chain);
    for (let node = 0; node < chain.nodes; node++) if (awaited[node] > 0) components.search(node, chain.firstAction);
    // The components give the order from here on, so the counts are not to come down to 0.
    awaited.fill(0);
    const { order, opens } = components;
    for (let end = components.length, start = end - 1; end > 0; end = start--) {
      while (opens[start] === 0) start--;
      this.loops.effort.done = chain.nodes - end;
      if (end - start === 1) this.passAlone(order[start]);
      else this.passLoop(order.subarray(start, end));
    }
  }

  /** The usual case: a node that the fight never returns to once it has left. */
  private passAlone(node: number): void {
    const { targets, chances, firstEdge, firstChance, firstAction } = this.chain;
    const action = firstAction[node];
    let leaving = 0;
    for (let edge = firstEdge[action], at = firstChance[action]; edge < firstEdge[action + 1]; edge++, at++) {
      if (targets[edge] !== node) leaving += chances[at];
    }
    if (leaving < 1 / MOST_VISITS) this.passLoop(Int32Array.of(node));
    else this.visits[node] = this.leave(node, this.visits[node] / leaving);
  }

  private passLoop(members: Int32Array): void {
    const { chain, loops, visits } = this;
    this.vector = withRoom(this.vector, members.length);
    const { vector } = this;
    let entering = 0;
    for (let place = 0; place < members.length; place++) {
      vector[place] = visits[members[place]];
      entering += vector[place];
    }
    if (!loops.load(chain, members).hasExit) {
      this.stalls.push({ members, chance: entering });
      for (const node of members) visits[node] = 0;
      return;
    }

    loops.solveVisits(vector);
    if (!members.every((_, place) => vector[place] <= MOST_VISITS * entering)) {
      this.stuck += entering;
      vector.fill(0);
    }
    for (let place = 0; place < members.length; place++) this.leave(members[place], vector[place]);
    for (let place = 0; place < members.length; place++) visits[members[place]] = vector[place];
  }

  /** Sends on the chance of so many visits, and gives that number back. */
  private leave(node: number, times: number): number {
    const { chain, visits, awaited } = this;
    const { targets, chances, firstEdge, firstChance, tallies } = chain;
    const action = chain.firstAction[node];
    const first = firstEdge[action];
    // Last edge first, so that nodes come off the stack much as they lie in memory. That is three times as fast.
    for (let edge = firstEdge[action + 1] - 1, at = firstChance[action] + edge - first; edge >= first; edge--, at--) {
      const target = targets[edge];
      if (target < 0) {
        this.chances[~target] += times * chances[at];
        this.isPossible[~target] = 1;
      } else if (target !== node) {
        visits[target] += times * chances[at];
        const more = awaited[target] === MOST_AWAITED ? this.alsoAwaited.get(target) : 0;
        if (more) this.alsoAwaited.set(target, more - 1);
        else if (--awaited[target] === 0) this.ready.push(target);
      }
    }
    if (beginsStep(chain, node)) this.steps += times;
    for (let tally = 0; tally < tallies.length; tally++) {
      const amount = tallies[tally].means[action];
      if (amount > 0) this.gains[tally] += times * amount;
      else if (amount < 0) this.losses[tally] -= times * amount;
    }
    return times;
  }
}
