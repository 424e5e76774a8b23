import { withRoom } from "../../base/growth.js";
import { MinHeap } from "../min-heap.js";
import type { Loop } from "./loop.js";

/**
 * Solves a loop by removing its states one at a time, each passing its moves on to the states that lead to it.
 * After Grassmann, Taksar and Heyman, the chance of leaving a state is the sum of its other moves, never one
 * minus the chance of staying. With no subtraction, every digit survives however slow the loop is.
 *
 * All numbering inside is by the order of removal. Row `i` keeps, in `columns` and `entries`, first its moves to
 * earlier states as they were removed, and from `middles[i]` its moves to later ones, scaled to sum with its exit to 1.
 */
export class Elimination {
  /** The states removed so far. */
  done = 0;
  private size = 0;
  private order: Int32Array = new Int32Array(16);
  private ranks = new Int32Array(16);
  private starts = new Int32Array(16);
  private middles = new Int32Array(16);
  private columns = new Int32Array(64);
  private entries = new Float64Array(64);
  private leaving = new Float64Array(16);
  private exits = new Float64Array(16);
  /** The row being worked on, spread out; all zeros between rows. */
  private row = new Float64Array(16);
  /** The last row in which each column had an entry. */
  private touched = new Int32Array(16);
  private later = new Int32Array(16);
  /** 1 where a row's later columns are all among those of the row before it. */
  private isCovered = new Int32Array(16);
  private readonly earlier = new MinHeap();

  constructor(private readonly loop: Loop) {}

  get isDone(): boolean {
    return this.done === this.size;
  }

  get bytes(): number {
    return 12 * this.starts[this.done];
  }

  /** Starts afresh on the loop as it is now. With no order, members are removed as they are numbered. */
  begin(order?: Int32Array): void {
    const { size } = this.loop;
    this.size = size;
    this.done = 0;
    if (size >= this.starts.length) {
      const integers = (): Int32Array<ArrayBuffer> => new Int32Array(2 * size);
      const doubles = (): Float64Array<ArrayBuffer> => new Float64Array(2 * size);
      [this.order, this.ranks, this.starts, this.middles] = [integers(), integers(), integers(), integers()];
      [this.touched, this.later, this.isCovered] = [integers(), integers(), integers()];
      [this.leaving, this.exits, this.row] = [doubles(), doubles(), doubles()];
    }
    for (let rank = 0; rank < size; rank++) {
      this.order[rank] = order === undefined ? rank : order[rank];
      this.ranks[this.order[rank]] = rank;
      this.touched[rank] = -1;
    }
  }

  /** Does about `work` multiplications, or fewer if it is then done. Gives how many. */
  advance(work: number): number {
    let spent = 0;
    for (; spent < work && !this.isDone; this.done++) spent += this.remove(this.done);
    return spent;
  }

  /** Turns what each member gains in one step into all that it gains before leaving the loop. */
  solveValues(vector: Float64Array): void {
    const { size, order, starts, middles, columns, entries, leaving, row } = this;
    for (let i = 0; i < size; i++) {
      let total = vector[order[i]];
      for (let at = starts[i]; at < middles[i]; at++) total += entries[at] * row[columns[at]];
      row[i] = total / leaving[i];
    }
    for (let i = size - 1; i >= 0; i--) {
      for (let at = middles[i]; at < starts[i + 1]; at++) row[i] += entries[at] * row[columns[at]];
      vector[order[i]] = row[i];
    }
    row.fill(0, 0, size);
  }

  /** Turns the chance of entering the loop at each member into the mean number of visits to it. */
  solveVisits(vector: Float64Array): void {
    const { size, order, starts, middles, columns, entries, leaving, row } = this;
    for (let i = 0; i < size; i++) {
      row[i] += vector[order[i]];
      for (let at = middles[i]; at < starts[i + 1]; at++) row[columns[at]] += entries[at] * row[i];
    }
    for (let i = size - 1; i >= 0; i--) {
      const visits = row[i] / leaving[i];
      for (let at = starts[i]; at < middles[i]; at++) row[columns[at]] += entries[at] * visits;
      vector[order[i]] = visits;
      row[i] = 0;
    }
  }

  /** Rewrites row `i` to skip all earlier states. Gives the work that it took. */
  private remove(i: number): number {
    const { loop, starts, middles, row, touched, later, earlier, exits } = this;
    let end = starts[i];
    if (end + this.size > this.columns.length) {
      this.columns = withRoom(this.columns, end + this.size);
      this.entries = withRoom(this.entries, end + this.size);
    }
    const { columns, entries } = this;
    const member = this.order[i];
    let laterCount = 0;
    let exit = loop.exits[member];
    let work = 10;
    touched[i] = i;
    for (let at = loop.starts[member]; at < loop.starts[member + 1]; at++) {
      const j = this.ranks[loop.columns[at]];
      row[j] += loop.entries[at];
      if (touched[j] === i) continue;
      touched[j] = i;
      if (j < i) earlier.push(j);
      else later[laterCount++] = j;
    }

    for (let previous = -2; earlier.size > 0; ) {
      const k = earlier.pop() | 0;
      const chance = row[k];
      row[k] = 0;
      columns[end] = k;
      entries[end++] = chance;
      exit += chance * exits[k];
      const last = starts[k + 1];
      addScaled(row, chance, columns, entries, middles[k], last);
      // In the dense part, where most of the work is, a row seldom has a column that the one before it lacks.
      if (k - 1 !== previous || this.isCovered[k] === 0) {
        for (let at = middles[k]; at < last; at++) {
          const j = columns[at];
          if (touched[j] === i) continue;
          touched[j] = i;
          if (j < i) earlier.push(j);
          else later[laterCount++] = j;
        }
      }
      previous = k;
      work += last - middles[k] + 10;
    }

    row[i] = 0;
    let leaving = exit;
    for (let at = 0; at < laterCount; at++) leaving += row[later[at]];
    middles[i] = end;
    for (let at = 0; at < laterCount; at++) {
      columns[end] = later[at];
      entries[end++] = row[later[at]] / leaving;
      row[later[at]] = 0;
    }
    starts[i + 1] = end;
    let shared = 0;
    for (let at = i > 0 ? middles[i - 1] : 0; at < starts[i]; at++)
      if (columns[at] > i && touched[columns[at]] === i) shared++;
    this.isCovered[i] = Number(i > 0 && shared === laterCount);
    this.leaving[i] = leaving;
    exits[i] = exit / leaving;
    return work + laterCount;
  }
}

function addScaled(
  row: Float64Array,
  scale: number,
  columns: Int32Array,
  entries: Float64Array,
  from: number,
  to: number,
): void {
  let at = from;
  // The JavaScript engine checks each array once for each turn of a loop, so take four entries a turn.
  for (; at + 3 < to; at += 4) {
    row[columns[at]] += scale * entries[at];
    row[columns[at + 1]] += scale * entries[at + 1];
    row[columns[at + 2]] += scale * entries[at + 2];
    row[columns[at + 3]] += scale * entries[at + 3];
  }
  for (; at < to; at++) row[columns[at]] += scale * entries[at];
}
