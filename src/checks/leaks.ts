// A game must play the same whatever was played before it. Otherwise no answer about it means anything.
import { isObject } from "../base/collections.js";
import { FairfightError } from "../base/error.js";
import type { Game } from "../game/define-game.js";
import type { Fight } from "../game/fight.js";
import { runGameCode } from "../game/game-fault.js";
import { loadedCopy } from "../load/copies.js";
import type { OutsideVariable } from "../load/slips/variable-watch.js";
import { differences, fieldsOf, textsOf } from "../state/fields.js";
import { codeInSight } from "./code-in-sight.js";
import { areAlike, inPrivate, playTrial, type Table, type Transcript } from "./trial.js";

const FIELDS_COMPARED = 10_000;
const TRIALS_FOR_CHANCE = 24;
const TRIALS_REPEATED = 3;
const EVENTS_REPEATED = { suspect: 10_000, unseen: 1000 };

const OTHER_CHANCE = /\b(Date\.now|new Date|performance\.now|hrtime|getRandomValues|random(Int|Bytes|UUID))\b/;

const MEND = "Make it in start, as a field of the fight, and copy any object that comes from outside: { ...TROLL }.";

/** A copy of the game that has seen no play, if one can be had. */
export function freshCopy(game: Game): Game | undefined {
  const fresh = loadedCopy(game)?.fresh;
  return fresh && runGameCode(() => inPrivate(fresh));
}

/**
 * Whether the game still plays its first trials as `expected` has them. They are played backwards, so that each follows
 * other games than it did, and then the first follows itself.
 */
export function repeats(table: Table, expected: readonly Transcript[]): boolean {
  const differs = (transcript: Transcript, number: number): boolean => !areAlike(playTrial(table, number), transcript);
  return expected.findLastIndex(differs) < 0 && !differs(expected[0], 0);
}

/**
 * Whether a trial stays the same when it is played over and over. A count that runs on from game to game, as a pity
 * timer does, shows only as it comes due. Where the source shows nothing that play has changed, there is none.
 */
export function endures(table: Table, expected: readonly Transcript[]): boolean {
  const isInSight = loadedCopy(table.game)?.fresh !== undefined;
  if (isInSight && changedVariables(table.game).length === 0) return true;
  return expected.slice(0, TRIALS_REPEATED).every((transcript, number) => {
    const times = (isInSight ? EVENTS_REPEATED.suspect : EVENTS_REPEATED.unseen) / transcript.length;
    for (let time = 0; time < times; time++) if (!areAlike(playTrial(table, number), transcript)) return false;
    return true;
  });
}

/** The clock and `crypto` make every game differ, but carry nothing from one to the next. */
export function hasChanceOfItsOwn(table: Table): boolean {
  const { game } = table;
  let latest: Fight | undefined;
  const watch = (fight: Fight): void => {
    latest = fight;
  };
  const again = Array.from({ length: TRIALS_FOR_CHANCE }, (_, number) => playTrial(table, number, { watch }));
  return !repeats(table, again) && OTHER_CHANCE.test(codeInSight(game, latest)) && changedVariables(game).length === 0;
}

/** The error for a game that doesn't repeat. */
export function leak(table: Table): FairfightError {
  const { game } = table;
  const [variable, ...others] = changedVariables(game);
  const names = [variable, ...others].map((each) => each?.name).join(" or ");
  const culprit = variable ? names : sharedField(table);
  const cause = culprit
    ? `${culprit} keeps what an earlier game left in it`
    : "Something outside the fight differs from game to game, such as what an earlier game left there";
  return new FairfightError(`${cause}, so the same dice no longer give the same game.\n${MEND}`, {
    kind: "leak",
    trace: variable?.trace ?? { source: String(game.start), stack: game.definedAt },
  });
}

/** The module's variables that differ from a fresh copy's. A cache only gains entries, so it comes last. */
function changedVariables(game: Game): OutsideVariable[] {
  const [used, fresh] = [game, freshCopy(game)].map((copy) => {
    const variables = (copy && loadedCopy(copy)?.runtimes.$$checks.variables.all()) ?? [];
    return variables.filter(({ isModule, matters }) => isModule && matters);
  });
  const changes = fresh.map((variable, index) => {
    const [before, after] = [variable, used[index]].map((each) => textsOf(each.value(), FIELDS_COMPARED));
    const paths = differences(before, after);
    return { variable, isChanged: paths.length > 0, isAltered: paths.some((path) => before.has(path)) };
  });
  const altered = changes.filter(({ isAltered }) => isAltered);
  return (altered.length > 0 ? altered : changes.filter(({ isChanged }) => isChanged)).map(({ variable }) => variable);
}

/** With no source to look at: an object that two fights share, and that play changes. */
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
