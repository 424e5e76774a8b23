import { solveMatrixGame } from "../solve/matrix-game.js";
import type { Moves } from "./sandbox.js";
import { indexAt, type Uniform } from "./uniform.js";

/** The chance that each side gives to each of its options. */
export interface Plan {
  readonly rows: ArrayLike<number>;
  readonly columns: ArrayLike<number>;
}

/** The best plan for both sides, given what each move is worth. */
export function planFor({ rows, columns }: Moves, worths: readonly number[]): Plan {
  if (columns.length === 1) return { rows: allOn(worths.indexOf(Math.max(...worths)), rows.length), columns: CERTAIN };
  if (rows.length === 1) return { rows: CERTAIN, columns: allOn(worths.indexOf(Math.min(...worths)), columns.length) };
  const { rowMix, columnMix } = solveMatrixGame(worths, rows.length, columns.length);
  return { rows: rowMix, columns: columnMix };
}

export function evenPlan({ rows, columns }: Moves): Plan {
  return { rows: rows.map(() => 1 / rows.length), columns: columns.map(() => 1 / columns.length) };
}

export function drawMove({ rows, columns }: Plan, uniform: Uniform): number {
  return indexAt(rows, uniform()) * columns.length + indexAt(columns, uniform());
}

export function worthOfPlan({ rows, columns }: Plan, worths: readonly number[]): number {
  let worth = 0;
  for (let row = 0; row < rows.length; row++) {
    for (let column = 0; column < columns.length; column++) {
      worth += rows[row] * columns[column] * worths[row * columns.length + column];
    }
  }
  return worth;
}

/** What each option of the player, and of the rival, is worth while the other side keeps to the plan. */
export function replies(plan: Plan, worths: readonly number[]): { player: number[]; rival: number[] } {
  const { rows, columns } = plan;
  return {
    player: Array.from(rows, (_, row) => worthOfPlan({ rows: allOn(row, rows.length), columns }, worths)),
    rival: Array.from(columns, (_, column) => worthOfPlan({ rows, columns: allOn(column, columns.length) }, worths)),
  };
}

/** How much the two sides could gain, in all, by leaving the plan. */
export function regretOf(plan: Plan, worths: readonly number[]): number {
  const { player, rival } = replies(plan, worths);
  return Math.max(...player) - Math.min(...rival);
}

const CERTAIN = [1];

function allOn(option: number, options: number): number[] {
  const chances = new Array<number>(options).fill(0);
  chances[option] = 1;
  return chances;
}
