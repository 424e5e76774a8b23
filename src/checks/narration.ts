import type { Notice } from "../base/error.js";
import type { Fight } from "../game/fight.js";
import { gameFault, Slip } from "../game/game-fault.js";
import { differences, textsOf } from "../state/fields.js";
import { areAlike, playTrial, type Table, type Transcript } from "./trial.js";

const SKIPPED = "When nobody listens, say is undefined and all that is skipped, so the odds would be another game's.";
const ROLLS = `The dice are rolled only for say. ${SKIPPED}\nRoll first, on a line of its own, and then say what came up.`;
const CHANGES = `The fight is changed only for say. ${SKIPPED}\nMake the change first, on a line of its own, and then say it.`;

/** A draw, a line of narration or the end of a step: with where it was and the fields just then. */
type Moment = { kind: "draw" | "say" | "step"; stack?: string; fields: Map<string, string> };

/**
 * Rejects a game that plays otherwise when someone listens. Narration that throws changes no odds, and so gets a
 * notice. `silent` is the game's trials with nobody listening.
 */
export function checkNarration(table: Table, silent: readonly Transcript[]): Notice[] {
  const throws: unknown[] = [];
  for (const [number, transcript] of silent.entries()) {
    const onThrow = (thrown: unknown): unknown => transcript.at(-1) === "throw" || throws.push(thrown);
    const told = playTrial(table, number, { say() {}, onThrow });
    // A line may be picked by Math.random, which then gives the game other numbers.
    if (!transcript.hasMathRandom && told.at(-1) !== "throw" && !areAlike(told, transcript)) throw blame(table, number);
  }
  return throws.slice(0, 1).map((thrown) => {
    const { message, trace } = gameFault(thrown);
    return { message: `Play will stop at this narration, which the odds skip. ${message}`, trace };
  });
}

/** Plays both again, slowly, as far as they go alike. The latest field to differ is the likeliest to have mattered. */
function blame(table: Table, number: number): Slip {
  const [silent, told] = [false, true].map((isHeard) => momentsOf(table, number, isHeard));
  const seen = new Set<string>();
  let culprit: Moment | undefined;
  let said: number[] = [];
  for (const [index, moment] of told.entries()) {
    if (moment.kind === "say") {
      said.push(index);
      continue;
    }
    const twin = silent.shift();
    const paths = differences(twin?.fields ?? moment.fields, moment.fields).filter((path) => !seen.has(path));
    const changes = (at: number): boolean =>
      differences(told[at - 1].fields, told[at].fields).some((path) => paths.includes(path));
    if (paths.length > 0) culprit = told[said.findLast(changes) ?? said[0]] ?? culprit;
    for (const path of paths) seen.add(path);
    // After a roll for a line, the game goes on from where the silent one is.
    const isForLine = told[index + 1]?.kind === "say" && told[index + 2]?.stack === twin?.stack;
    if (moment.stack === twin?.stack) said = [];
    else if (moment.kind === "draw" && (isForLine || !culprit))
      return new Slip(ROLLS, { trace: { stack: moment.stack } });
    else break;
  }
  return new Slip(CHANGES, { trace: { stack: (culprit ?? told.find(({ kind }) => kind === "say"))?.stack } });
}

function momentsOf(table: Table, number: number, isHeard: boolean): Moment[] {
  const moments: Moment[] = [];
  let current: Fight | undefined;
  const note = (kind: Moment["kind"], fight = current): undefined => {
    current = fight;
    moments.push({ kind, stack: new Error().stack, fields: textsOf(fight) });
  };
  const say = isHeard ? () => note("say") : undefined;
  playTrial(table, number, { say, settle: () => note("draw"), watch: (fight) => note("step", fight) });
  return moments;
}
