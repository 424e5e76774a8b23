// Which nodes can end the fight for certain, and which can keep it going for ever. These depend only on which
// moves are possible, and values alone can't tell: a move that only waits is worth just as much as the best one.

import { actionCount, type Chain } from "../../chain/chain.js";
import type { ValueFunction } from "./value-function.js";

/** Whether an action counts as a possibility at its node. */
export type Permits = (node: number, action: number) => boolean;

/** Finds where the fight can be kept among some nodes for ever. */
export class Traps {
  private readonly isTrapped: Uint8Array;
  private trapped: Int32Array = new Int32Array(0);

  constructor(nodes: number) {
    this.isTrapped = new Uint8Array(nodes);
  }

  /** The largest trap among the members. Where `stalls`, one permitted action must stay in it, and elsewhere all. */
  find(chain: Chain, members: Int32Array, stalls: (node: number) => boolean, permits: Permits): Int32Array {
    const { isTrapped } = this;
    const escapes = (node: number): boolean => {
      const wantsToStay = stalls(node);
      const first = chain.firstAction[node];
      for (let action = first; action < first + actionCount(chain, node); action++) {
        if (this.stays(chain, action) === wantsToStay && permits(node, action)) return !wantsToStay;
      }
      return wantsToStay;
    };
    for (const node of this.trapped) isTrapped[node] = 0;
    for (const node of members) isTrapped[node] = 1;
    sweepUntilSettled(members, (node) => {
      if (isTrapped[node] === 0 || !escapes(node)) return false;
      isTrapped[node] = 0;
      return true;
    });
    this.trapped = members.filter((node) => isTrapped[node] === 1);
    return this.trapped;
  }

  /** Whether the action is sure to stay in the trap last found. */
  stays({ targets, firstEdge }: Chain, action: number): boolean {
    for (let edge = firstEdge[action]; edge < firstEdge[action + 1]; edge++) {
      if (targets[edge] < 0 || this.isTrapped[targets[edge]] === 0) return false;
    }
    return true;
  }
}

/** Of a node outside the loop in hand, whose value says whether it is sure to end. */
const SOLVED = 0;
const MAY_NOT_END = 1;
const IN_QUESTION = 2;
const SURE_TO_END = 3;

/** Finds the endings' almost-sure attractor in a loop, and steers the policy for a measure along it. */
export class EndAttractor {
  private readonly status: Uint8Array;

  constructor(private readonly values: ValueFunction) {
    this.status = new Uint8Array(values.chain.nodes);
  }

  /** Gives every member of a loop that can have one a permitted action by which the fight ends for certain. */
  steer(members: Int32Array, permits: Permits): void {
    const { status } = this;
    // A node that can't get any nearer the end spoils the actions that risk it, so the rest must be tried again.
    for (let hopeful = members; hopeful.length > 0; ) {
      for (const node of hopeful) status[node] = IN_QUESTION;
      sweepUntilSettled(hopeful, (node) => status[node] === IN_QUESTION && this.steerOne(node, permits));
      if (hopeful.every((node) => status[node] === SURE_TO_END)) break;
      for (const node of hopeful) if (status[node] === IN_QUESTION) status[node] = MAY_NOT_END;
      hopeful = hopeful.filter((node) => status[node] === SURE_TO_END);
    }
    for (const node of members) status[node] = SOLVED;
  }

  private steerOne(node: number, permits: Permits): boolean {
    const { chain, policy } = this.values;
    const first = chain.firstAction[node];
    const count = actionCount(chain, node);
    for (let tried = 0; tried < count; tried++) {
      const action = first + ((policy[node] - first + tried) % count);
      if (!permits(node, action) || !this.makesProgress(action)) continue;
      policy[node] = action;
      this.status[node] = SURE_TO_END;
      return true;
    }
    return false;
  }

  private makesProgress(action: number): boolean {
    const { chain, good } = this.values;
    let progresses = false;
    for (let edge = chain.firstEdge[action]; edge < chain.firstEdge[action + 1]; edge++) {
      const target = chain.targets[edge];
      const status = target < 0 ? SURE_TO_END : this.status[target];
      if (status === MAY_NOT_END || (status === SOLVED && Number.isNaN(good[target]))) return false;
      progresses ||= status !== IN_QUESTION;
    }
    return progresses;
  }
}

/** Visits the nodes until no visit changes anything. Going back and forth settles a long chain in two sweeps. */
function sweepUntilSettled(nodes: Int32Array, change: (node: number) => boolean): void {
  for (let hasChanged = true, isForward = true; hasChanged; isForward = !isForward) {
    hasChanged = false;
    for (let step = 0; step < nodes.length; step++) {
      if (change(nodes[isForward ? step : nodes.length - 1 - step])) hasChanged = true;
    }
  }
}
