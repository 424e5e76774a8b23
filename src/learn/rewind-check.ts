import { FairfightError } from "../base/error.js";
import type { Fight } from "../game/fight.js";
import { finalMeasures, outcomeIndex } from "../game/referee.js";
import { SECOND } from "./meter.js";
import type { Mover, Sandbox } from "./sandbox.js";
import { seededUniform } from "./uniform.js";

/**
 * Looking ahead is true only if a fight's fields are all of its state. So this plays the rest of a game, puts the
 * fields back, and plays it again with the same rolls. Any difference is an error.
 */
export function checkRewinding(sandbox: Sandbox, newMover: () => Mover): void {
  const { meter, dice } = sandbox;
  const { uniform } = dice;
  const end = meter.effort + SECOND / 20;
  let length = 0;
  for (let games = 0; games < MOST_GAMES && meter.effort < end; games++) {
    const fight = sandbox.start();
    const opening = playOn(sandbox, fight, newMover(), games % 2 === 0 ? 0 : uniform() * length, end);
    const snapshot = sandbox.save(fight);
    const seed = dice.between(0, 2 ** 30);
    dice.uniform = seededUniform(seed, 0);
    const first = playOn(sandbox, fight, newMover(), Number.POSITIVE_INFINITY, end);
    length = opening.moves + first.moves;

    dice.uniform = seededUniform(seed, 0);
    let again: Playing | undefined;
    try {
      snapshot.restore();
      again = playOn(sandbox, fight, newMover(), first.moves, Number.POSITIVE_INFINITY);
    } catch {
      // The first time through, nothing was thrown.
    }
    if (again?.account !== first.account) throw hiddenState(sandbox);
    dice.uniform = uniform;
  }
}

const MOST_GAMES = 400;

interface Playing {
  readonly moves: number;
  /** All that could be seen of the game from outside. Its fields may hold a harmless count, which need not agree. */
  readonly account: string;
}

function playOn(sandbox: Sandbox, fight: Fight, mover: Mover, mostMoves: number, mostEffort: number): Playing {
  const tallies = new Map<string, number>();
  const seen: unknown[] = [];
  let made = 0;
  sandbox.tallies = tallies;
  sandbox.dice.checksum = 0;
  for (; made < mostMoves && sandbox.meter.effort < mostEffort && !sandbox.isOver(fight); made++) {
    const moves = sandbox.movesAt(fight);
    seen.push(moves.options);
    sandbox.meter.visit(10 * moves.count);
    sandbox.move(fight, moves, mover(fight, moves));
  }
  sandbox.tallies = undefined;
  const ending = sandbox.isOver(fight) && [outcomeIndex(sandbox.game, fight), finalMeasures(fight)];
  return { moves: made, account: JSON.stringify([seen, sandbox.dice.checksum, [...tallies], ending]) };
}

function hiddenState({ game }: Sandbox): FairfightError {
  const message =
    'The strategy "learned" can\'t look ahead in this game: with its fields put back and the same rolls, a fight ' +
    "went differently.\nKeep all that changes in the fight's fields, not in a closure, a module's variable or a " +
    "#private field, and take all chance from the dice.";
  return new FairfightError(message, {
    kind: "no-answer",
    trace: { source: String(game.start), stack: game.definedAt },
  });
}
