// Plans games for the audit, one step at a time on restored fights, and then plays each on a live one.
import { isNoAnswer } from "../../base/error.js";
import type { Fight } from "../../game/fight.js";
import type { Model } from "../model.js";
import type { Steer } from "../replay/replay-dice.js";
import { along } from "../replay/steering.js";
import { walkStep } from "../replay/walker.js";
import { NEEDS_CARE } from "../states/codec.js";
import { UNFINISHED } from "../states/endings.js";
import { explainHiddenState } from "./hiding-places.js";

/** One step that a restored fight took, and all that came of it. The first move of a walk is `start`. */
export interface Move {
  action: number;
  branches: number[];
  /** The dice's sizes and weight, the choices, the tallies and the ending. */
  effects: number[];
  /** The graph's target for where it led; undefined if the graph doesn't have it. */
  target: number | undefined;
  /** Where it led, if the fight goes on. */
  row: Int32Array | undefined;
  /** What the game threw, if it did. */
  fault?: unknown;
}

/** Takes a step from a saved fight, or with no row, starts one. Gives `undefined` if the path was cut. */
export function tryMove(model: Model, from: Int32Array | undefined, action: number, steer: Steer): Move | undefined {
  const { stepper, codec, endings, index } = model;
  const take = (how: Steer): Fight | undefined => walkStep(stepper, from && codec.load(from), action, how);
  try {
    const fight = take(steer);
    if (fight === undefined) return undefined;
    const { branches } = stepper.dice.script();
    const ending = endings.of(fight);
    const effects = effectsOf(model, ending);
    if (ending !== UNFINISHED) return { action, branches, effects, target: ~ending, row: undefined };
    codec.saveWithScrutiny(fight, () => take(along(branches)) ?? fight);
    const row = codec.copyRow();
    const state = index.find(fight);
    return { action, branches, effects, target: state < 0 ? undefined : state, row };
  } catch (fault) {
    if (fault === NEEDS_CARE || isNoAnswer(fault)) throw fault;
    return { action, branches: stepper.dice.script().branches, effects: [], target: undefined, row: undefined, fault };
  }
}

/**
 * Plays the walk on one fight that is never saved or restored, as `play` would. It must do just what the restored
 * ones did. If the game throws here too, the fault is real, and is let through.
 * Now and then another fight is started beside it, by `bystander`'s rolls, which upsets any variable that they share.
 */
export function confirmLive(model: Model, walk: readonly Move[], bystander: Steer): void {
  const { stepper, codec, endings } = model;
  let fight: Fight | undefined;
  for (const [step, { action, branches, effects, row, fault }] of walk.entries()) {
    if (Number.isInteger(Math.log2(step))) walkStep(stepper, undefined, 0, bystander);
    const next = walkStep(stepper, fight, action, along(branches));
    const ending = next === undefined ? UNFINISHED : endings.of(next);
    fight = next ?? fight;
    if (fight === undefined) return;
    const isAlike =
      next !== undefined &&
      isSame(effects, effectsOf(model, ending)) &&
      (row === undefined || (codec.trySave(fight) && isSame(row, codec.row.subarray(0, codec.length))));
    // Reading the key lets a fault in it through.
    if (fault !== undefined && ending === UNFINISHED) model.index.find(fight);
    if (!isAlike) throw explainHiddenState(fight, codec.atoms);
  }
}

function effectsOf({ stepper }: Model, ending: number): number[] {
  const { dice, menu, tallies } = stepper;
  const added = [...tallies.amounts].flatMap((amount, tally) => (amount === 0 ? [] : [tally, amount]));
  return [ending, menu.player.length, menu.rival.length, dice.weight, ...dice.script().sizes, ...added];
}

function isSame(a: ArrayLike<number>, b: ArrayLike<number>): boolean {
  if (a.length !== b.length) return false;
  for (let index = 0; index < a.length; index++) if (a[index] !== b[index]) return false;
  return true;
}
