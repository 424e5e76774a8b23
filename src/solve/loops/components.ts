import { withRoom } from "../../base/growth.js";
import { actionCount, type Chain } from "../../chain/chain.js";

const DONE = 2 ** 31 - 1;
/** A frame of the search: a state, the rank it was given, its next edge and its first. */
const FRAME = 4;

/**
 * Sorts states into strongly connected components: sets in which each state can lead to every other.
 * This is Tarjan's search without recursion, in Pearce's form that keeps one number for each state.
 */
export class Components {
  /** The states found. A component comes after all that it leads to; within one, states are in finishing order. */
  readonly order: Int32Array;
  /** By place in `order`: 1 at each component's first state. */
  readonly opens: Uint8Array;
  length = 0;
  /** 0 before a state is met, then the lowest rank that it is known to reach, then DONE. */
  private readonly rank: Int32Array;
  private frames = new Int32Array(64 * FRAME);

  constructor(private readonly chain: Chain) {
    this.order = new Int32Array(chain.nodes);
    this.opens = new Uint8Array(chain.nodes + 1);
    this.rank = new Int32Array(chain.nodes);
  }

  /** The place in `order` after the component that begins at `start`. */
  endOf(start: number): number {
    let end = start + 1;
    while (end < this.length && this.opens[end] === 0) end++;
    return end;
  }

  /** Confines all later searches to the states that `restart` is given. */
  excludeAll(): void {
    this.rank.fill(DONE);
  }

  /** Empties `order`, and lets these states be found again. */
  restart(states: Int32Array): void {
    this.opens.fill(0, 0, this.length);
    this.length = 0;
    for (const state of states) this.rank[state] = 0;
  }

  /** Adds all that `root` leads to by the actions of the policy, or with no policy, by any action. */
  search(root: number, policy?: Int32Array): void {
    const { chain, rank, order } = this;
    const { targets, firstEdge, firstAction } = chain;
    if (rank[root] !== 0) return;
    let { frames } = this;
    let top = -FRAME;
    let nextRank = 1;
    // Finished states whose component is still open wait at the far end of `order`.
    let waiting = order.length;
    for (let entering = root; ; ) {
      if (entering >= 0) {
        top += FRAME;
        if (top === frames.length) frames = this.frames = withRoom(frames, top + FRAME);
        const action = policy === undefined ? firstAction[entering] : policy[entering];
        frames[top] = entering;
        frames[top + 1] = rank[entering] = nextRank++;
        // Last edge first, as a diving Explorer goes.
        frames[top + 2] = firstEdge[action + (policy === undefined ? actionCount(chain, entering) : 1)] - 1;
        frames[top + 3] = firstEdge[action];
        entering = -1;
      }

      const state = frames[top];
      let lowest = rank[state];
      let edge = frames[top + 2];
      for (const first = frames[top + 3]; edge >= first; edge--) {
        const target = targets[edge];
        if (target < 0) continue;
        if (rank[target] === 0) {
          entering = target;
          break;
        }
        if (rank[target] < lowest) lowest = rank[target];
      }
      rank[state] = lowest;
      frames[top + 2] = edge;
      if (entering >= 0) continue;

      if (lowest < frames[top + 1]) order[--waiting] = state;
      else waiting = this.close(state, waiting);
      top -= FRAME;
      if (top < 0) return;
    }
  }

  /** Moves a root and the waiting states that belong with it into `order`. Gives where the rest begin. */
  private close(root: number, waiting: number): number {
    const { order, rank } = this;
    let end = waiting;
    while (end < order.length && rank[order[end]] >= rank[root]) rank[order[end++]] = DONE;
    this.opens[this.length] = 1;
    if (end > waiting) {
      order.subarray(waiting, end).reverse();
      order.copyWithin(this.length, waiting, end);
      this.length += end - waiting;
    }
    order[this.length++] = root;
    rank[root] = DONE;
    return end;
  }
}
