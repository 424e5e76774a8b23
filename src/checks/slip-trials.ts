import type { Fight } from "../game/fight.js";
import { rejectNan } from "../game/nan.js";
import { watcherOf } from "../load/copies.js";
import { playTrial, type Table, type Transcript } from "./trial.js";

/** What the trials may use at a study's first point, and at each later one. */
const FIRST = { events: 3000, games: 24 };
const LATER = { events: 300, games: 4 };

/** Plays the first few trials, and rejects the slips that show in a fight. */
export function playSlipTrials(table: Table, isFirst: boolean): Transcript[] {
  const left = { ...(isFirst ? FIRST : LATER) };
  const transcripts: Transcript[] = [];
  while (left.events > 0 && left.games-- > 0) {
    let latest: Fight | undefined;
    const watch = (fight: Fight, steps: number): void => {
      latest = fight;
      // A NaN spreads and stays, so it is looked for ever less often.
      if ((steps & (steps - 1)) === 0) rejectNan(fight, steps === 0 ? table.game.start : fight.step);
    };
    const transcript = playTrial(table, transcripts.length, { watch });
    if (latest !== undefined) rejectNan(latest, latest.step);
    // What one game changes, the next may change back.
    watcherOf(table.game)?.glance();
    transcripts.push(transcript);
    left.events -= transcript.length;
  }
  return transcripts;
}
