import { withRoom } from "../../base/growth.js";
import type { Chain } from "../../chain/chain.js";

/** A sparse matrix by rows: row `i` has the entries from `starts[i]` up to `starts[i + 1]`. */
export interface SparseRows {
  size: number;
  starts: Int32Array;
  columns: Int32Array;
  entries: Float64Array;
}

/**
 * The moves among the states of one component under one policy, numbered from 0. A move from a state to itself
 * is left out: it only delays. One Loop serves each component in turn, as a game can have millions of small ones.
 */
export class Loop implements SparseRows {
  size = 0;
  starts = new Int32Array(16);
  columns = new Int32Array(16);
  entries = new Float64Array(16);
  /** By member: the chance of leaving the component. */
  exits = new Float64Array(16);
  hasExit = false;
  private members: Int32Array = new Int32Array(0);
  /** By node, for the members. */
  readonly places: Int32Array;

  constructor(nodes: number) {
    this.places = new Int32Array(nodes);
  }

  /** Whether an edge's target is a member. */
  contains(target: number): boolean {
    return target >= 0 && this.places[target] < this.size && this.members[this.places[target]] === target;
  }

  load(chain: Chain, members: Int32Array, policy: Int32Array): void {
    const { targets, chances, firstEdge, firstChance } = chain;
    this.members = members;
    this.size = members.length;
    this.hasExit = false;
    let edges = 0;
    for (let place = 0; place < this.size; place++) {
      this.places[members[place]] = place;
      edges += firstEdge[policy[members[place]] + 1] - firstEdge[policy[members[place]]];
    }
    this.starts = withRoom(this.starts, this.size + 1);
    this.exits = withRoom(this.exits, this.size);
    this.columns = withRoom(this.columns, edges);
    this.entries = withRoom(this.entries, edges);

    let count = 0;
    for (let place = 0; place < this.size; place++) {
      const action = policy[members[place]];
      this.exits[place] = 0;
      for (let edge = firstEdge[action], at = firstChance[action]; edge < firstEdge[action + 1]; edge++, at++) {
        if (!this.contains(targets[edge])) {
          this.exits[place] += chances[at];
          this.hasExit = true;
        } else if (targets[edge] !== members[place]) {
          this.columns[count] = this.places[targets[edge]];
          this.entries[count++] = chances[at];
        }
      }
      this.starts[place + 1] = count;
    }
  }
}

export function transpose({ size, starts, columns, entries }: SparseRows): SparseRows {
  const count = starts[size];
  const flipped = {
    size,
    starts: new Int32Array(size + 1),
    columns: new Int32Array(count),
    entries: new Float64Array(count),
  };
  for (let at = 0; at < count; at++) flipped.starts[columns[at] + 1]++;
  for (let row = 0; row < size; row++) flipped.starts[row + 1] += flipped.starts[row];
  const next = flipped.starts.slice();
  for (let row = 0; row < size; row++) {
    for (let at = starts[row]; at < starts[row + 1]; at++) {
      flipped.columns[next[columns[at]]] = row;
      flipped.entries[next[columns[at]]++] = entries[at];
    }
  }
  return flipped;
}
