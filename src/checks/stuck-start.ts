import { LIMITS } from "../base/limits.js";
import { Script } from "../dice/script.js";
import { noteRuleReads } from "../explore/rule-reads.js";
import type { Fight } from "../game/fight.js";
import { Slip } from "../game/game-fault.js";
import { differences, textsOf } from "../state/fields.js";
import { playTrial, type Table, type TrialOptions } from "./trial.js";

const MOST_PATHS = 20_000;

/**
 * Rejects a game in which nothing can ever happen: its author has forgotten `this.` or `-=`. If it reads a rule, other
 * values may move it, as a chance to hit would, and it is a sound game that never ends at these.
 */
export function rejectStuckStart(table: Table): void {
  if (idleFight(table, 1) === undefined) return;
  const { game, rulesRead } = noteRuleReads(table.game);
  const script = new Script();
  for (let paths = 0; paths === 0 || script.advance(); paths++) {
    let draws = 0;
    const settle = (ways: number): number =>
      draws++ < script.length ? script.branches[draws - 1] : script.extend(ways);
    if (paths === MOST_PATHS || !idleFight({ ...table, game }, 1, settle) || rulesRead().length > 0) return;
  }
  // What changes may be hidden from the fields, and show only later.
  const fight = idleFight(table, LIMITS.steps);
  if (fight === undefined) return;
  throw new Slip(
    "The first step changes nothing, whatever is rolled, so the fight can never end.\n" +
      "step must change the fight's fields, as in this.health -= 1.",
    { trace: { source: String(fight.step) } },
  );
}

/** Gives the fight back if it took so many steps with no choice, no tally, no change and no ending. */
function idleFight(table: Table, steps: number, settle?: TrialOptions["settle"]): Fight | undefined {
  let [before, isOver]: [Map<string, string> | undefined, boolean] = [undefined, false];
  let idle: Fight | undefined;
  const watch: TrialOptions["watch"] = (fight, step, last) => {
    before ??= textsOf(fight);
    isOver = step === steps || last?.decision !== undefined;
    if (isOver && !last?.decision && !fight.outcome() && differences(before, textsOf(fight)).length === 0) idle = fight;
  };
  const transcript = playTrial(table, 0, { length: Infinity, settle, watch, isOver: () => isOver });
  return transcript.some((event) => event.startsWith("tally")) ? undefined : idle;
}
