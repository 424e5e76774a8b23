// Plans games for the audit, one step at a time on restored fights, and then plays each on a live one.
import { isNoAnswer } from "../../base/error.js";
import type { Menu } from "../../chain/chain.js";
import type { Steer } from "../../dice/replay-dice.js";
import { along, anyAction, type Random } from "../../dice/steering.js";
import type { Fight } from "../../game/fight.js";
import { rejectNan } from "../../game/nan.js";
import type { Codec } from "../../state/rows/codec.js";
import type { Stepper } from "../replay/stepper.js";
import { UNFINISHED } from "../states/endings.js";
import type { Workbench } from "../workbench.js";
import { explainHiddenState } from "./hiding-places.js";

/** One step that a restored fight took, and all that came of it. The first move of a walk is `start`. */
export interface Move {
  action: number;
  branches: number[];
  /** Absent if the game threw. */
  effects?: Effects;
  /** The chain's target for where it led; undefined if the chain doesn't have it. */
  target?: number;
  /** Where it led, if the fight goes on. */
  row?: Int32Array;
}

interface Effects {
  menu: Menu;
  draws: number;
  weight: number;
  amounts: Float64Array;
}

/** How a walk picks its moves. */
export interface Style {
  steer: Steer;
  /** Whether a move that kept the fight going is tried again first. */
  hasHabits?: boolean;
  /** The moves to try at each step before settling for the best. */
  tries: number;
  /** More are tried, up to this many, while all so far have ended the fight. */
  triesToGoOn?: number;
  /** Higher is better, and trying stops at 0. `from` is the state that the move left, if the graph has it. */
  score(move: Move, from: number | undefined): number;
}

export function isUnfinished(walk: readonly Move[]): boolean {
  return walk.at(-1)?.row !== undefined;
}

/** Walks from the start until the fight ends, the budget of moves is spent, or a move `isLast`. */
export function planWalk(
  bench: Workbench,
  style: Style,
  random: Random,
  budget: { moves: number },
  isLast?: (row: Int32Array, target: number | undefined) => boolean,
): Move[] {
  const { tries, triesToGoOn = tries } = style;
  const walk: Move[] = [];
  for (;;) {
    const from = walk.at(-1);
    let best: Move | undefined;
    let bestScore = Number.NEGATIVE_INFINITY;
    for (let attempt = 0; attempt < (best?.row ? tries : triesToGoOn) && bestScore < 0; attempt++) {
      const { action, steer } = habitOf(style, walk, attempt) ?? {
        action: anyAction(random),
        steer: style.steer,
      };
      const move = tryMove(bench, from?.row, action, steer);
      budget.moves -= 1 + ((move?.row?.length ?? 0) >> 7);
      if (move !== undefined && move.effects === undefined) return [...walk, move];
      const score = move === undefined ? Number.NEGATIVE_INFINITY : style.score(move, from?.target);
      if (best === undefined || score > bestScore) [best, bestScore] = [move, score];
    }
    if (best === undefined) return walk;
    walk.push(best);
    if (best.row === undefined || isLast?.(best.row, best.target) || budget.moves <= 0) return walk;
  }
}

function habitOf(
  style: Style,
  walk: readonly Move[],
  attempt: number,
): (Pick<Move, "action"> & { steer: Steer }) | undefined {
  // The move before last comes first, as sides often take turns.
  const habit = style.hasHabits && attempt < 2 && walk.length > 2 ? walk[walk.length - 2 + attempt] : undefined;
  return habit && { action: habit.action, steer: along(habit.branches, style.steer) };
}

/** Takes a step from a saved fight, or with no row, starts one. Gives `undefined` if the path was cut. */
function tryMove(bench: Workbench, from: Int32Array | undefined, action: number, steer: Steer): Move | undefined {
  const { stepper, states, meter } = bench;
  const { codec } = states;
  const { dice } = stepper;
  const take = (how: Steer): Fight | undefined => stepper.walk(from && codec.load(from), action, how);
  meter.spend(10 * states.workPerPath);
  try {
    const fight = take(steer);
    if (fight === undefined) return undefined;
    const branches = dice.script.path();
    const effects = {
      menu: stepper.menu,
      draws: dice.depth,
      weight: dice.weight,
      amounts: stepper.tallies.amounts.slice(),
    };
    const ending = states.endings.of(fight);
    if (ending !== UNFINISHED) return { action, branches, effects, target: ~ending };
    codec.saveWithScrutiny(fight, () => take(along(branches)) ?? fight);
    return { action, branches, effects, row: codec.copyRow(), target: states.find(fight) };
  } catch (fault) {
    if (isNoAnswer(fault)) throw fault;
    return { action, branches: dice.script.path() };
  }
}

/**
 * Plays the walk on one fight that is never saved or restored, as `play` would. It must do just what the restored
 * ones did. If the game throws here too, the fault is real, and is let through.
 * Now and then another fight is started beside it, by `bystander`'s rolls, which upsets any variable that they share.
 */
export function confirmLive(
  { stepper, states, meter, watcher }: Workbench,
  walk: readonly Move[],
  bystander?: Steer,
): Fight | undefined {
  const { codec, endings } = states;
  let fight: Fight | undefined;
  for (let step = 0; step < walk.length; step++) {
    const { action, branches, effects, target, row } = walk[step];
    if (bystander && step > 0 && (step & (step - 1)) === 0) stepper.walk(undefined, 0, bystander);
    const next = stepper.walk(fight, action, along(branches));
    fight = next ?? fight;
    if (fight === undefined) return undefined;
    const ending = next === undefined ? UNFINISHED : endings.of(next);
    // These let through a fault in a field or in the key. A finished fight is never saved, so it is looked at here.
    if (effects === undefined || (ending !== UNFINISHED && !codec.trySave(fight))) rejectNan(fight, fight.step);
    if (effects === undefined) states.find(fight);
    const isAlike =
      next !== undefined &&
      hadEffects(stepper, effects) &&
      (row === undefined ? ~ending === target : ending === UNFINISHED && savesAs(codec, fight, row));
    if (!isAlike) throw explainHiddenState(fight, watcher);
    meter.spend(states.workPerPath);
  }
  return fight;
}

export function hadEffects({ menu, dice, tallies }: Stepper, effects: Effects | undefined): boolean {
  if (menu !== effects?.menu || dice.depth !== effects.draws || dice.weight !== effects.weight) return false;
  for (let tally = 0; tally < tallies.count; tally++) {
    if (tallies.amounts[tally] !== (effects.amounts[tally] ?? 0)) return false;
  }
  return true;
}

export function savesAs(codec: Codec, fight: Fight, row: Int32Array | undefined): boolean {
  if (!codec.trySave(fight) || codec.length !== row?.length) return false;
  for (let index = 0; index < row.length; index++) if (codec.row[index] !== row[index]) return false;
  return true;
}
