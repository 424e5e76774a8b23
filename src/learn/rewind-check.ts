import { FairfightError } from "../base/error.js";
import { seededRandom } from "../dice/steering.js";
import type { Fight } from "../game/fight.js";
import { finalMeasures, outcomeIndex } from "../game/referee.js";
import { SECOND } from "./meter.js";
import type { Mover, Sandbox } from "./sandbox.js";

/**
 * Looking ahead is true only if a fight's fields are all of its state. So this plays the rest of a game, puts the
 * fields back, and plays it again with the same rolls. Any difference is an error.
 */
export function checkRewinding(sandbox: Sandbox, newMover: () => Mover): void {
  const { meter, dice, fan } = sandbox;
  const { random } = fan;
  const end = meter.effort + SECOND / 20;
  let length = 0;
  for (let games = 0; games < MOST_GAMES && meter.effort < end; games++) {
    const fight = sandbox.start();
    const opening = sandbox.playOn(fight, newMover(), end, games % 2 === 0 ? 0 : random() * length);
    const snapshot = sandbox.save(fight);
    const seed = dice.between(0, 2 ** 30);
    fan.random = seededRandom(seed, 0);
    const first = watch(sandbox, fight, newMover(), end);
    length = opening + first.moves;

    fan.random = seededRandom(seed, 0);
    let again: Playing | undefined;
    try {
      snapshot.restore();
      again = watch(sandbox, fight, newMover(), Number.POSITIVE_INFINITY, first.moves);
    } catch {
      // The first time through, nothing was thrown.
    }
    if (again?.account !== first.account) throw hiddenState(sandbox);
    fan.random = random;
  }
}

const MOST_GAMES = 400;

interface Playing {
  readonly moves: number;
  /** All that could be seen of the game from outside. Its fields may hold a harmless count, which need not agree. */
  readonly account: string;
}

function watch(sandbox: Sandbox, fight: Fight, mover: Mover, mostEffort: number, mostMoves?: number): Playing {
  const tallies = new Map<string, number>();
  const seen: unknown[] = [];
  sandbox.tallies = tallies;
  sandbox.fan.checksum = 0;
  const noting: Mover = (_fight, moves) => {
    seen.push(moves.options);
    sandbox.meter.visit(10 * moves.count);
    return mover(fight, moves);
  };
  const made = sandbox.playOn(fight, noting, mostEffort, mostMoves);
  sandbox.tallies = undefined;
  const ending = sandbox.isOver(fight) && [outcomeIndex(sandbox.game, fight), finalMeasures(fight)];
  return { moves: made, account: JSON.stringify([seen, sandbox.fan.checksum, [...tallies], ending]) };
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
