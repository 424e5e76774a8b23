import type { Prospect } from "./look-ahead.js";
import type { Moves } from "./sandbox.js";

/**
 * Where waiting is free, it is worth as much as the best move, and the least error makes it seem better. So within one
 * game, a move that risks nothing looks worse each time that it is made from the same position.
 */
export class Patience {
  private readonly repeats = new Map<number, number>();

  /** `span` is the size of a large difference in worth. */
  constructor(private readonly span: number) {}

  /** The worths of the moves, as a side that wants to get on sees them. */
  discount(position: number, { rows, columns }: Moves, prospects: readonly Prospect[]): number[] {
    return prospects.map(({ worth, isIdle }, move) => {
      if (rows.length > 1 && columns.length > 1) return worth;
      const repeats = this.repeats.get(keyOf(position, move)) ?? 0;
      const cost = isIdle ? Number.POSITIVE_INFINITY : FIRST_COST * this.span * repeats * repeats;
      return rows.length > 1 ? worth - cost : worth + cost;
    });
  }

  note(position: number, move: number, { spread }: Prospect): void {
    const key = keyOf(position, move);
    if (Math.sqrt(spread) < LEAST_RISK * this.span) this.repeats.set(key, (this.repeats.get(key) ?? 0) + 1);
  }
}

const FIRST_COST = 0.002;
const LEAST_RISK = 0.01;

function keyOf(position: number, move: number): number {
  return (position + Math.imul(move, 0x9e3779b1)) >> 1;
}
