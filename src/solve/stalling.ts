// Which states can end the fight for certain, and which can keep it going for ever. These depend only on which
// moves are possible, and values alone can't tell: a move that only waits is worth just as much as the best one.

import type { Chain } from "../chain/chain.js";
import { actionCount } from "../chain/chain.js";

const MAY_NOT_END = 0;
const IN_QUESTION = 1;
const SURE_TO_END = 2;

/** Steers policies toward the end of the fight, one component after another, last first. */
export class EndSeeker {
  private readonly status: Uint8Array;

  constructor(
    private readonly chain: Chain,
    private readonly policy: Int32Array,
  ) {
    this.status = new Uint8Array(chain.nodes);
  }

  isSureToEnd(state: number): boolean {
    return this.status[state] === SURE_TO_END;
  }

  /** Gives every member that can have one a permitted action by which the fight ends for certain. */
  steer(members: Int32Array, permits: (state: number, action: number) => boolean): void {
    const { status, chain, policy } = this;
    const steerOne = (state: number): boolean => {
      if (status[state] !== IN_QUESTION) return false;
      const first = chain.firstAction[state];
      const count = actionCount(chain, state);
      for (let tried = 0; tried < count; tried++) {
        const action = first + ((policy[state] - first + tried) % count);
        if (!this.makesProgress(action) || !permits(state, action)) continue;
        policy[state] = action;
        status[state] = SURE_TO_END;
        return true;
      }
      return false;
    };

    // A state that can't get any nearer the end spoils the actions that risk it, so the rest must be tried again.
    for (let hopeful = members; hopeful.length > 0; ) {
      for (const state of hopeful) status[state] = IN_QUESTION;
      sweepUntilSettled(hopeful, steerOne);
      if (hopeful.every((state) => status[state] === SURE_TO_END)) return;
      for (const state of hopeful) if (status[state] === IN_QUESTION) status[state] = MAY_NOT_END;
      hopeful = hopeful.filter((state) => status[state] === SURE_TO_END);
    }
  }

  private makesProgress(action: number): boolean {
    const { targets, firstEdge } = this.chain;
    let progresses = false;
    for (let edge = firstEdge[action]; edge < firstEdge[action + 1]; edge++) {
      const status = targets[edge] < 0 ? SURE_TO_END : this.status[targets[edge]];
      if (status === MAY_NOT_END) return false;
      progresses ||= status === SURE_TO_END;
    }
    return progresses;
  }
}

/** Finds where one side can keep the fight inside a component for ever. */
export class Staller {
  private readonly isTrapped: Uint8Array;

  constructor(
    private readonly chain: Chain,
    private readonly policy: Int32Array,
  ) {
    this.isTrapped = new Uint8Array(chain.nodes);
  }

  /** Makes the side that decides at the states where `stalls` is true do so wherever it can. */
  stall(members: Int32Array, stalls: (state: number) => boolean): void {
    const { chain, policy, isTrapped } = this;
    const stayingAction = (state: number): number => {
      if (this.stays(policy[state])) return policy[state];
      const first = chain.firstAction[state];
      const end = stalls(state) ? first + actionCount(chain, state) : first;
      for (let action = first; action < end; action++) if (this.stays(action)) return action;
      return -1;
    };
    for (const state of members) isTrapped[state] = 1;
    sweepUntilSettled(members, (state) => {
      if (isTrapped[state] === 0 || stayingAction(state) >= 0) return false;
      isTrapped[state] = 0;
      return true;
    });
    for (const state of members) if (isTrapped[state] === 1) policy[state] = stayingAction(state);
    for (const state of members) isTrapped[state] = 0;
  }

  private stays(action: number): boolean {
    const { targets, firstEdge } = this.chain;
    for (let edge = firstEdge[action]; edge < firstEdge[action + 1]; edge++) {
      if (targets[edge] < 0 || this.isTrapped[targets[edge]] === 0) return false;
    }
    return true;
  }
}

/** Visits the states until no visit changes anything. Going back and forth settles a long chain in two sweeps. */
function sweepUntilSettled(states: Int32Array, change: (state: number) => boolean): void {
  for (let hasChanged = true, isForward = true; hasChanged; isForward = !isForward) {
    hasChanged = false;
    for (let step = 0; step < states.length; step++) {
      if (change(states[isForward ? step : states.length - 1 - step])) hasChanged = true;
    }
  }
}
