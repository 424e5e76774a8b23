// The learner's games are zero-sum, between the player, who picks a row of the moves, and the rival, who picks a column.

import { branchAt, type Random } from "../dice/steering.js";
import { solveMatrixGame } from "../solve/matrix-game.js";
import type { Moves } from "./sandbox.js";

/** A strategy profile: for each seat, the chance that it gives to each of its options. */
export type Profile = readonly ArrayLike<number>[];

/** `worths` are by move. */
export function equilibriumOf(moves: Moves, worths: readonly number[]): Profile {
  const [rows, columns] = sizesOf(moves);
  if (columns === 1) return [allOn(worths.indexOf(Math.max(...worths)), rows), CERTAIN];
  if (rows === 1) return [CERTAIN, allOn(worths.indexOf(Math.min(...worths)), columns)];
  const { rowMix, columnMix } = solveMatrixGame(worths, rows, columns);
  return [rowMix, columnMix];
}

export function uniformProfile(moves: Moves): Profile {
  return sizesOf(moves).map((size) => new Array<number>(size).fill(1 / size));
}

export function drawMove(profile: Profile, random: Random): number {
  return profile.reduce((move, mix) => move * mix.length + branchAt(random(), mix.length, mix), 0);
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

/** For each seat, what each of its options is worth while the others keep to the profile. */
export function optionWorths(profile: Profile, worths: readonly number[]): number[][] {
  return profile.map((mix, seat) =>
    Array.from(mix, (_, option) => expectedWorth(profile.with(seat, allOn(option, mix.length)), worths)),
  );
}

/** How much the two sides could gain, in all, by leaving the profile. */
export function exploitability(profile: Profile, worths: readonly number[]): number {
  const [player, rival] = optionWorths(profile, worths);
  return Math.max(...player) - Math.min(...rival);
}

const CERTAIN = [1];

function sizesOf({ options }: Moves): number[] {
  return options.map(({ length }) => length || 1);
}

function allOn(option: number, options: number): number[] {
  const chances = new Array<number>(options).fill(0);
  chances[option] = 1;
  return chances;
}
