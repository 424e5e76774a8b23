import type { Notice } from "../base/error.js";
import type { Game } from "../game/define-game.js";
import type { Fight } from "../game/fight.js";
import { ObjectWatch } from "./hidden-state.js";
import { freshCopy } from "./leaks.js";
import { NameCheck } from "./misspelt.js";
import { rejectNan } from "./nan.js";
import { playTrial, type Table, type Transcript } from "./trial.js";

/** How a game plays at one point, when nothing has been played before. */
export interface Trials {
  /** With the copy that played last. */
  table: Table;
  expected: Transcript[];
  hasChoices: boolean;
  hiddenState?: Notice;
}

/** What the trials may use at the first point, and at each later one. */
const FIRST = { events: 3000, games: 24, loadingMilliseconds: 200 };
const LATER = { events: 300, games: 4, loadingMilliseconds: 5 };

/**
 * Plays each trial on a fresh copy, and rejects the slips that show in a fight. A leak that is spent at once, as a
 * shared potion is, can show only in a copy's first game. Where copies can't be had, or are slow, one plays on.
 */
export function playFreshTrials(table: Table, isFirst: boolean): Trials {
  const left = { ...(isFirst ? FIRST : LATER) };
  const trials: Trials = { table, expected: [], hasChoices: false };
  const [names, objects] = [new NameCheck(table.game), new ObjectWatch()];
  while (left.events > 0 && left.games-- > 0) {
    const start = Date.now();
    const game: Game = (left.loadingMilliseconds > 0 && freshCopy(table.game)) || trials.table.game;
    left.loadingMilliseconds -= Date.now() - start;
    trials.table = { ...table, game };
    let latest: Fight | undefined;
    const watch = (fight: Fight, steps: number): void => {
      latest = fight;
      if (steps === 0) names.watch(fight);
      // A NaN spreads and stays, so it is looked for ever less often.
      if ((steps & (steps - 1)) === 0) rejectNan(fight, steps === 0 ? game.start : fight.step);
      if (isFirst) objects.watch(game, fight, steps);
    };
    try {
      trials.expected.push(playTrial(trials.table, trials.expected.length, { watch }));
    } finally {
      objects.release();
    }
    if (latest !== undefined) rejectNan(latest, latest.step);
    trials.hasChoices ||= Boolean(latest?.choices ?? latest?.rivalChoices);
    left.events -= trials.expected[trials.expected.length - 1].length;
  }
  names.finish();
  return { ...trials, hiddenState: objects.finish() };
}
