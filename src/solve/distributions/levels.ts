import { withRoom } from "../../base/growth.js";
import { MinHeap } from "../min-heap.js";

/** The chance that has come to one value of a running total. */
export interface Level {
  /** The total in grains, which rounding doesn't change. */
  readonly key: number;
  readonly total: number;
  /** Of the fights that end there. */
  ended: number;
  /** Of those that go on. */
  chance: number;
  /** Where they wait: a node and then a chance, for each arrival. */
  arrivals: Float64Array;
  length: number;
}

const NO_ARRIVALS = new Float64Array(0);
/** With the room that a list has to grow. */
const BYTES_PER_NUMBER = 16;

/** Hands out the waiting totals in order: upward, then downward for those that fell behind, and so on. */
export class Levels {
  bytes = 0;
  private readonly waiting = new Map<number, Level>();
  private ahead = new MinHeap();
  private behind = new MinHeap();
  private direction: number;
  private reached = Number.NEGATIVE_INFINITY;

  constructor(
    private readonly grain: number,
    startsUpward: boolean,
  ) {
    this.direction = startsUpward ? 1 : -1;
  }

  get size(): number {
    return this.waiting.size;
  }

  at(total: number): Level {
    const key = Math.round(total / this.grain);
    let level = this.waiting.get(key);
    if (level !== undefined) return level;
    level = { key, total, ended: 0, chance: 0, arrivals: NO_ARRIVALS, length: 0 };
    this.waiting.set(key, level);
    if (this.direction * key > this.reached) this.ahead.push(this.direction * key);
    else this.behind.push(-this.direction * key);
    return level;
  }

  send(level: Level, node: number, chance: number): void {
    if (level.length === level.arrivals.length) level.arrivals = withRoom(level.arrivals, level.length + 8);
    level.arrivals[level.length++] = node;
    level.arrivals[level.length++] = chance;
    level.chance += chance;
    this.bytes += 2 * BYTES_PER_NUMBER;
  }

  take(): Level | undefined {
    if (this.ahead.size === 0) [this.ahead, this.behind, this.direction] = [this.behind, this.ahead, -this.direction];
    if (this.ahead.size === 0) return undefined;
    this.reached = this.ahead.pop();
    const level = this.waiting.get(this.direction * this.reached) as Level;
    this.waiting.delete(level.key);
    this.bytes -= BYTES_PER_NUMBER * level.length;
    return level;
  }
}
