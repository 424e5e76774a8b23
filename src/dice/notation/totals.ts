// The chances of a run of totals, and what adding one more die does to them.
import { sum } from "../distribution.js";

/** `chances[i]` is the chance of the total `lowest + i`. `rest` is that of the explosions not followed. */
export interface Totals {
  lowest: number;
  chances: Float64Array;
  rest: number;
}

/** Explosions are followed until less than this chance is left. */
export const NEGLIGIBLE = 1e-21;

/** Called before some multiplications are made. It throws if they are too many. */
export type Spend = (work: number, totals?: number) => void;

export const NO_DICE: Totals = { lowest: 0, chances: Float64Array.of(1), rest: 0 };

/** Roughly how many explosions of `count` dice must be followed. `stop` is a roll's chance of not exploding. */
export function mostExplosions(count: number, stop: number): number {
  return (count * (1 - stop)) / stop + Math.log(NEGLIGIBLE) / Math.log1p(-stop);
}

/** The stretches of a die's totals that are equally likely. A plain die is one. */
export function runsOf({ chances }: Totals): { start: number; width: number; chance: number }[] {
  const runs: ReturnType<typeof runsOf> = [];
  for (const [start, chance] of chances.entries()) {
    if (chance === 0) continue;
    if (chance === chances[start - 1]) runs[runs.length - 1].width++;
    else runs.push({ start, width: 1, chance });
  }
  return runs;
}

/**
 * Each new total is a sum of neighbors for each of the die's runs. That sum is the tail of one block plus the head
 * of the next, so a die costs the same however many sides it has.
 */
export function addDie(totals: Totals, die: Totals, runs: ReturnType<typeof runsOf>): Totals {
  const { chances } = totals;
  const sums = new Float64Array(chances.length + die.chances.length - 1);
  for (const { start, width, chance } of runs) {
    for (let block = 0; block < chances.length; block += width) {
      let head = 0;
      for (let index = block; index < block + width; index++) {
        if (index < chances.length) head += chances[index];
        sums[start + index] += head * chance;
      }
      let tail = 0;
      for (let index = Math.min(block + width, chances.length) - 1; index > block; index--) {
        tail += chances[index];
        sums[start + index + width - 1] += tail * chance;
      }
    }
  }
  return { lowest: totals.lowest + die.lowest, chances: sums, rest: totals.rest + die.rest };
}

/** Adds any number of explosions to the last die. Each adds at least 1, and `stop` is the chance of none. */
export function addExplosions({ lowest, chances, rest }: Totals, burst: Totals, stop: number): Totals {
  const widest = burst.lowest + burst.chances.length - 1;
  const exploded: number[] = [];
  let beyond = 1;
  while (exploded.length < chances.length || beyond > NEGLIGIBLE) {
    for (let left = widest; left > 0; left--) {
      const index = exploded.length;
      let chance = (chances[index] ?? 0) * stop;
      for (let gain = burst.lowest; gain <= widest && gain <= index; gain++) {
        chance += exploded[index - gain] * burst.chances[gain - burst.lowest];
      }
      exploded.push(chance);
    }
    beyond = 0;
    for (const [offset, chance] of burst.chances.entries()) {
      beyond += (chance * sum(exploded, Math.max(0, exploded.length - burst.lowest - offset))) / stop;
    }
  }
  while (beyond + exploded[exploded.length - 1] <= NEGLIGIBLE) beyond += exploded.pop() ?? 0;
  return { lowest, chances: Float64Array.from(exploded), rest: rest + beyond };
}
