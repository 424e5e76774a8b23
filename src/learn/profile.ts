// A move is a cell in a table. The rival picks the column, and wants the worth low. Any other seat picks the row, and
// wants it high.

import { branchAt, type Random } from "../dice/steering.js";
import { RIVAL, type Seat } from "../game/decision.js";
import { solveMatrixGame } from "../solve/matrix-game.js";
import type { Moves } from "./sandbox.js";

/** A strategy profile: the chance of each row, and of each column. */
export type Profile = readonly ArrayLike<number>[];

/** A seat's place in a profile. */
export function axisOf(seat: Seat): number {
  return seat === RIVAL ? 1 : 0;
}

/** `worths` are by move. */
export function equilibriumOf(moves: Moves, worths: readonly number[]): Profile {
  const columns = columnsOf(moves);
  const rows = moves.count / columns;
  if (columns === 1) return [allOn(worths.indexOf(Math.max(...worths)), rows), CERTAIN];
  if (rows === 1) return [CERTAIN, allOn(worths.indexOf(Math.min(...worths)), columns)];
  const { rowMix, columnMix } = solveMatrixGame(worths, rows, columns);
  return [rowMix, columnMix];
}

export function drawMove(profile: Profile, random: Random): number {
  return profile.reduce((move, mix) => move * mix.length + branchAt(random(), mix.length, mix), 0);
}

/** A move in which `seats` pick as `choose` has them, and any other at random. */
export function withRandomPicks(moves: Moves, seats: readonly Seat[], choose: () => number, random: Random): number {
  const any = Math.floor(random() * moves.count);
  const seat = seats.find((one) => moves.options[one]?.length > 1);
  if (seat === undefined) return any;
  const [row, column] = seat === RIVAL ? [any, choose()] : [choose(), any];
  const columns = columnsOf(moves);
  return row - (row % columns) + (column % columns);
}

export function expectedWorth([rows, columns]: Profile, worths: readonly number[]): number {
  let worth = 0;
  for (let row = 0; row < rows.length; row++) {
    for (let column = 0; column < columns.length; column++) {
      worth += rows[row] * columns[column] * worths[row * columns.length + column];
    }
  }
  return worth;
}

/** What each row, or each column, is worth while the other side keeps to the profile. */
export function optionWorths(profile: Profile, axis: number, worths: readonly number[]): number[] {
  const { length } = profile[axis];
  return Array.from({ length }, (_, option) => expectedWorth(profile.with(axis, allOn(option, length)), worths));
}

const CERTAIN = [1];

function columnsOf({ options }: Moves): number {
  return options[RIVAL].length || 1;
}

function allOn(option: number, options: number): number[] {
  const chances = new Array<number>(options).fill(0);
  chances[option] = 1;
  return chances;
}
