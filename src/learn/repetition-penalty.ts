import { RIVAL } from "../game/decision.js";
import type { Choice } from "../game/fight.js";
import type { ActionValue } from "./look-ahead.js";
import type { Network } from "./network.js";
import { type Moves, soleSeat } from "./sandbox.js";

/**
 * Where waiting is free, it is worth as much as the best move, and the least error makes it seem better. So within one
 * game, a move that risks nothing looks worse each time that it is made from the same position, and a little worse each
 * time that it is made in a row: a count of turns makes every position new.
 */
export class RepetitionPenalty {
  private readonly repeats = new Map<number, number>();
  private lastChoice: Choice | undefined = undefined;
  private streak = 0;
  private position = 0;
  private stakes = 0;

  /** The worths of the moves, as a side that wants to get on sees them. `position` is a hash. */
  discount(position: number, network: Network, moves: Moves, actionValues: readonly ActionValue[]): number[] {
    this.position = position;
    this.stakes = stakesOf(network, actionValues);
    return actionValues.map(({ worth, isIdle }, move) => {
      const choice = soleChoice(moves, move);
      if (choice === undefined) return worth;
      const repeats = isIdle ? Number.POSITIVE_INFINITY : (this.repeats.get(keyOf(this.position, move)) ?? 0);
      const cost = PENALTY * this.stakes * (2 * repeats * repeats + (choice === this.lastChoice ? this.streak : 0));
      return soleSeat(moves) === RIVAL ? worth + cost : worth - cost;
    });
  }

  /** A move from the position last discounted. */
  note(moves: Moves, move: number, { variance }: ActionValue): void {
    if (moves.count === 1) return;
    const choice = Math.sqrt(variance) < LEAST_RISK * this.stakes ? soleChoice(moves, move) : undefined;
    this.streak = choice === this.lastChoice ? this.streak + 1 : 0;
    this.lastChoice = choice;
    const key = keyOf(this.position, move);
    if (choice !== undefined) this.repeats.set(key, (this.repeats.get(key) ?? 0) + 1);
  }
}

const PENALTY = 0.001;
const LEAST_RISK = 0.01;
const LEAST_STAKES = 1e-9;

/** The size of a large difference in worth. Where every path is all but lost, or all but won, it is small. */
function stakesOf({ low, span, isBounded }: Network, actionValues: readonly ActionValue[]): number {
  if (!isBounded) return span;
  let [toWin, toLose] = [0, 0];
  for (const { least, most } of actionValues) {
    toWin = Math.max(toWin, most - low);
    toLose = Math.max(toLose, low + span - least);
  }
  return Math.min(span, 4 * Math.min(toWin, toLose) + LEAST_STAKES * span);
}

/** The option behind a move, if just one side has a pick to make. */
function soleChoice(moves: Moves, move: number): Choice | undefined {
  const seat = soleSeat(moves);
  return seat === undefined ? undefined : moves.options[seat][move];
}

function keyOf(position: number, move: number): number {
  return (position + Math.imul(move, 0x9e3779b1)) >> 1;
}
