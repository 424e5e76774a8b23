import { withRoom } from "../../base/growth.js";
import { outOfReach } from "../../base/out-of-reach.js";
import { actionCount, beginsStep, type Chain } from "../../chain/chain.js";
import type { Workspace } from "../decisions/workspace.js";
import { Components } from "../loops/components.js";
import { MixedChain } from "./mixed-chain.js";
import { ENDLESS, type Payoff } from "./payoff.js";

/** A way of playing for every team, and what each node is then worth to each. */
export class Profile {
  readonly chain: Chain;
  /** By action: how often it is taken. */
  readonly shares: Float64Array;
  /** The values have a column for each team, and then this one, for the mean number of steps to come. */
  readonly steps: number;
  private readonly width: number;
  /** A row for each ending, last first, and then for each node, so that any edge's target finds its own. */
  private readonly values: Float64Array;
  private readonly firstRow: number;
  /** A row for each action, if any team's goal is something that steps add to. */
  private readonly rewards: Float64Array;
  private readonly row: Float64Array;
  private readonly mixed: MixedChain;
  private readonly components: Components;
  /** For each column, its gains and then its losses, as a loop is solved without subtraction. */
  private vectors: Float64Array[];

  constructor(
    private readonly workspace: Workspace,
    readonly payoffs: readonly Payoff[],
  ) {
    const { chain } = workspace;
    this.chain = chain;
    this.steps = payoffs.length;
    this.width = payoffs.length + 1;
    this.firstRow = chain.endings.length * this.width;
    this.values = new Float64Array(this.firstRow + chain.nodes * this.width);
    payoffs.forEach(({ byEnding }, team) => {
      for (const [ending, amount] of byEnding.entries()) this.values[this.rowOf(~ending) + team] = amount;
    });
    this.rewards = new Float64Array(payoffs.some(({ byAction }) => byAction) ? chain.actions * this.width : 0);
    payoffs.forEach(({ byAction = [] }, team) => {
      for (let action = 0; action < byAction.length; action++)
        this.rewards[action * this.width + team] = byAction[action];
    });
    this.shares = new Float64Array(chain.actions);
    for (let node = 0; node < chain.nodes; node++) {
      const [first, count] = [chain.firstAction[node], actionCount(chain, node)];
      this.shares.fill(1 / count, first, first + count);
    }
    this.row = new Float64Array(this.width);
    this.mixed = new MixedChain(chain);
    this.components = new Components(this.mixed.chain);
    this.components.excludeAll();
    this.vectors = Array.from({ length: 2 * this.width }, () => new Float64Array(16));
  }

  value(node: number, column: number): number {
    return this.values[this.rowOf(node) + column];
  }

  /** Of taking an action once, by the present values of where it leads. Its own step is not counted. */
  worth(action: number, column: number): number {
    const { values, width } = this;
    const { targets, chances, firstEdge, firstChance } = this.chain;
    const offset = this.firstRow + column;
    let worth = this.rewards.length > 0 ? this.rewards[action * width + column] : 0;
    for (let edge = firstEdge[action], at = firstChance[action]; edge < firstEdge[action + 1]; edge++, at++) {
      worth += chances[at] * values[offset + targets[edge] * width];
    }
    return worth;
  }

  /** Gives a node the values of one step by its shares. */
  backUp(node: number): void {
    const { values, row, width } = this;
    this.sum(node, false);
    for (let column = 0, at = this.rowOf(node); column < width; column++) values[at + column] = row[column];
  }

  /** Works out the values of one component's members under the present shares. */
  evaluate(members: Int32Array): void {
    const { components, mixed } = this;
    for (const node of members) mixed.mix(node, this.shares);
    components.restart(members);
    for (const node of members) components.search(node);
    for (let start = 0, end = 0; start < components.length; start = end) {
      end = components.endOf(start);
      const node = components.order[start];
      if (end - start === 1 && !leadsTo(mixed.chain, node, node)) this.backUp(node);
      else this.evaluateLoop(components.order.subarray(start, end), members);
    }
  }

  private evaluateLoop(members: Int32Array, component: Int32Array): void {
    const { values, row, width } = this;
    const { loops } = this.workspace;
    if (!loops.load(this.mixed.chain, members).hasExit) {
      // A stall that nobody can leave is an ending of sorts. One that is chosen is the slowest way of all.
      const isCertain = members.length === component.length && members.every((node) => !this.canLeave(node));
      const stall = [...this.payoffs.map(({ stall }) => stall), isCertain ? 0 : ENDLESS];
      for (const node of members) values.set(stall, this.rowOf(node));
      return;
    }
    if (members.length > this.vectors[0].length)
      this.vectors = this.vectors.map((old) => withRoom(old, members.length));
    const { vectors } = this;
    const isUsed = vectors.map(() => false);
    for (let place = 0; place < members.length; place++) {
      this.sum(members[place], true);
      for (let column = 0; column < width; column++) {
        vectors[2 * column][place] = Math.max(row[column], 0);
        vectors[2 * column + 1][place] = Math.max(-row[column], 0);
        if (row[column] !== 0) isUsed[2 * column + Number(row[column] < 0)] = true;
      }
    }
    loops.solveValues(vectors.filter((_, vector) => isUsed[vector]));
    for (let place = 0; place < members.length; place++) {
      for (let column = 0, at = this.rowOf(members[place]); column < width; column++) {
        values[at + column] = vectors[2 * column][place] - vectors[2 * column + 1][place];
        if (!Number.isFinite(values[at + column]))
          throw outOfReach("The fight has a loop whose way out is too unlikely for its decisions to be weighed.");
      }
    }
  }

  /** Adds up one step from a node into `row`. It may leave out the edges within the loop that is loaded. */
  private sum(node: number, skipsLoop: boolean): void {
    const { chain, shares, values, row, width, firstRow, rewards } = this;
    const { targets, chances, firstEdge, firstChance } = chain;
    for (let column = 0; column < width; column++) row[column] = 0;
    if (beginsStep(chain, node)) row[this.steps] = 1;
    for (let action = chain.firstAction[node], end = action + actionCount(chain, node); action < end; action++) {
      const share = shares[action];
      if (share === 0) continue;
      if (rewards.length > 0)
        for (let column = 0; column < width; column++) row[column] += share * rewards[action * width + column];
      for (let edge = firstEdge[action], at = firstChance[action]; edge < firstEdge[action + 1]; edge++, at++) {
        if (skipsLoop && this.workspace.loops.loop.contains(targets[edge])) continue;
        const chance = share * chances[at];
        const from = firstRow + targets[edge] * width;
        for (let column = 0; column < width; column++) row[column] += chance * values[from + column];
      }
    }
  }

  private canLeave(node: number): boolean {
    return targetsOf(this.chain, node).some((target) => !this.workspace.loops.loop.contains(target));
  }

  private rowOf(target: number): number {
    return this.firstRow + target * this.width;
  }
}

/** Whether any action of a node can lead straight there. */
export function leadsTo(chain: Chain, node: number, target: number): boolean {
  const first = chain.firstAction[node];
  for (let edge = chain.firstEdge[first], end = chain.firstEdge[first + actionCount(chain, node)]; edge < end; edge++) {
    if (chain.targets[edge] === target) return true;
  }
  return false;
}

function targetsOf(chain: Chain, node: number): Int32Array {
  const first = chain.firstAction[node];
  return chain.targets.subarray(chain.firstEdge[first], chain.firstEdge[first + actionCount(chain, node)]);
}
