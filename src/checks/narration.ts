import type { Fight } from "../game/fight.js";
import { SAY_CHANGES, SAY_ROLLS, Slip } from "../load/slips/slip.js";
import { differences, textsOf } from "../state/fields.js";
import { areAlike, playTrial, type Table, type Transcript } from "./trial.js";

/** A draw, a line of narration or the end of a step, with where it was and the fields just then. */
interface Moment {
  kind: "draw" | "say" | "step";
  stack: string;
  fields: Map<string, string>;
}

/** Rejects a game that plays otherwise when someone listens. `silent` is its trials with nobody listening. */
export function rejectBusyNarration(table: Table, silent: readonly Transcript[]): void {
  for (const [number, transcript] of silent.entries()) {
    // A line may be picked by Math.random, which then gives the game other numbers.
    if (transcript.hasMathRandom) continue;
    const told = playTrial(table, number, { say() {} });
    // Narration that throws is met by whoever listens to it.
    if (told.at(-1) !== "throw" && !areAlike(told, transcript)) throw blame(table, number);
  }
}

/** Plays both again, slowly, to find where they part. */
function blame(table: Table, number: number): Slip {
  const [silent, told] = [false, true].map((isHeard) => momentsOf(table, number, isHeard));
  let said: Moment[] = [];
  let next = 0;
  for (const [index, moment] of told.entries()) {
    if (moment.kind === "say") {
      said.push(moment);
      continue;
    }
    const twin = silent[next++];
    const changed = differences(twin?.fields ?? moment.fields, moment.fields).filter((path) => isInPlay(path, silent));
    if (changed.length > 0 && said.length > 0) {
      const changes = (say: Moment): boolean =>
        differences(told[told.indexOf(say) - 1].fields, say.fields).includes(changed[0]);
      const culprit = said.find(changes);
      const message = culprit ? `${changed[0]}: ${SAY_CHANGES}` : SAY_CHANGES;
      return new Slip(message, { trace: { stack: (culprit ?? said[0]).stack } });
    }
    if (moment.kind === "draw" && moment.stack !== twin?.stack)
      return new Slip(SAY_ROLLS, { trace: { stack: moment.stack } });
    if (moment.kind !== twin?.kind)
      return new Slip(SAY_CHANGES, { trace: { stack: told.slice(0, index).findLast(isSay)?.stack } });
    said = [];
  }
  return new Slip(SAY_CHANGES, { trace: { stack: told.find(isSay)?.stack } });
}

function momentsOf(table: Table, number: number, isHeard: boolean): Moment[] {
  const moments: Moment[] = [];
  let current: Fight | undefined;
  const note = (kind: Moment["kind"]): undefined => {
    const stack = String(new Error().stack);
    moments.push({ kind, stack, fields: textsOf(current) });
  };
  playTrial(table, number, {
    say: isHeard ? () => note("say") : undefined,
    settle: () => note("draw"),
    watch(fight) {
      current = fight;
      note("step");
    },
  });
  return moments;
}

/** A field that the silent game lacks is the narrator's own. */
function isInPlay(path: string, silent: readonly Moment[]): boolean {
  return silent.some(({ fields }) => fields.has(path));
}

function isSay({ kind }: Moment): boolean {
  return kind === "say";
}
