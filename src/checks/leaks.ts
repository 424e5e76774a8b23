// A game must play the same whatever was played before it. Otherwise no answer about it means anything.
import { isObject } from "../base/collections.js";
import { FairfightError } from "../base/error.js";
import type { Fight } from "../game/fight.js";
import { loadedCopy, unplayed, watcherOf } from "../load/copies.js";
import { fieldsOf } from "../state/fields.js";
import { namesOf } from "../state/watcher.js";
import { areAlike, inPrivate, playTrial, type Table, type Transcript } from "./trial.js";

/** A leak that is spent at once, as a shared potion is, can show only in a copy's first few games. */
const TRIALS_TO_A_COPY = 6;
const EVENTS_REPEATED = 3000;
const TRIALS_REPEATED = 3;

const MEND = "Make it in start, as a field of the fight, and copy any object that comes from outside: { ...TROLL }.";

/** The first so many trials, as copies that have seen no play give them. */
export function freshTrials(table: Table, count: number): Transcript[] {
  let { game } = table;
  return Array.from({ length: count }, (_, number) => {
    if (number % TRIALS_TO_A_COPY === 0) game = inPrivate(() => unplayed(table.game));
    return playTrial({ ...table, game }, number);
  });
}

/**
 * Throws unless the game still plays its first trials as `expected` has them. Gives false if that is only because it
 * has chance of its own, from the clock or from `crypto`, in which even two fresh copies differ.
 */
export function rejectLeak(table: Table, expected: readonly Transcript[], isThorough: boolean): boolean {
  if (repeats(table, expected) && (!isThorough || endures(table, expected))) return true;
  const again = loadedCopy(table.game)?.fresh ? freshTrials(table, expected.length) : expected;
  if (again.every((transcript, number) => areAlike(transcript, expected[number]))) throw leak(table);
  return false;
}

/** They are played backwards, so that each follows other games than it did, and then the first follows itself. */
export function repeats(table: Table, expected: readonly Transcript[]): boolean {
  const differs = (transcript: Transcript, number: number): boolean => !areAlike(playTrial(table, number), transcript);
  return expected.findLastIndex(differs) < 0 && !differs(expected[0], 0);
}

/** A count that runs on from game to game, as a pity timer does, shows only as it comes due. */
function endures(table: Table, expected: readonly Transcript[]): boolean {
  return expected.slice(0, TRIALS_REPEATED).every((transcript, number) => {
    const times = EVENTS_REPEATED / transcript.length;
    for (let time = 0; time < times; time++) if (!areAlike(playTrial(table, number), transcript)) return false;
    return true;
  });
}

function leak(table: Table): FairfightError {
  const { game } = table;
  const origins = watcherOf(game)?.changes.flatMap(({ origin }) => (origin.isLasting ? origin : [])) ?? [];
  const culprit = origins.length > 0 ? namesOf(origins) : sharedField(table);
  const cause = culprit
    ? `${culprit} keeps what an earlier game left in it`
    : "Something outside the fight differs from game to game, such as the clock or what an earlier game left there";
  return new FairfightError(`${cause}, so the same dice no longer give the same game.\n${MEND}`, {
    kind: "leak",
    trace: origins[0]?.trace ?? { source: String(game.start), stack: game.definedAt },
  });
}

/** With no variables in sight: an object that two fights share. */
function sharedField(table: Table): string | undefined {
  const fights: Fight[] = [];
  const start = (): unknown => playTrial(table, 0, { length: 1, watch: (fight, steps) => steps || fights.push(fight) });
  start();
  start();
  const objects = new Set(fieldsOf(fights[0]).map(({ value }) => value));
  const shared = fieldsOf(fights[1]).find(
    ({ value }) => isObject(value) && objects.has(value) && !Object.isFrozen(value),
  );
  return shared && `The object in the field ${shared.path}, which all games share,`;
}
