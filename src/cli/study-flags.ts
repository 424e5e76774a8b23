// What sweep, balance and levers share on the command line.
import type { Command } from "commander";
import { FairfightError, quote } from "../base/error.js";
import type { Game } from "../game/define-game.js";
import type { StudyOptions } from "../studies/study.js";
import { addQuestionFlags, ask, type QuestionFlags } from "./ask.js";
import { INTERRUPTED, printNotice } from "./messages.js";

export interface StudyFlags extends QuestionFlags {
  simulate?: boolean;
}

export function addStudyFlags(command: Command): void {
  addQuestionFlags(command);
  command.option("--simulate", "simulate even what could be solved: quicker for a large game");
}

/** Like `ask`, but the first Ctrl-C stops the work and keeps what it has found. No answer: it had found nothing. */
export async function study<Answer extends { stopped?: true }>(
  typedGame: string,
  flags: StudyFlags,
  work: (game: Game, options: StudyOptions) => Promise<Answer>,
): Promise<{ game: Game; answer: Answer } | undefined> {
  const stop = new AbortController();
  const onInterrupt = (): void => stop.abort();
  const { signal } = stop;
  try {
    const result = await ask(typedGame, flags, (game, options) => {
      process.once("SIGINT", onInterrupt);
      return work(game, { ...options, simulate: flags.simulate, signal });
    });
    if (result.answer.stopped) printNotice({ message: "Stopped. This is what had been found so far." });
    return result;
  } catch (error) {
    if (!signal.aborted) throw error;
    printNotice({ message: "Stopped before anything was found." });
    return undefined;
  } finally {
    process.off("SIGINT", onInterrupt);
    if (signal.aborted) process.exitCode = INTERRUPTED;
  }
}

/** The values of a repeated `name=value` flag, by name. A bare name gives `true`. */
export function byName(flag: string, typed: readonly string[] = []): Record<string, string | true> {
  const values = new Map<string, string | true>();
  for (const one of typed) {
    const [, typedName, value = true] = /^([^=]*)(?:=(.*))?$/s.exec(one) as (string | undefined)[];
    for (const name of (value === true ? String(typedName).split(",") : [String(typedName)]).map((word) =>
      word.trim(),
    )) {
      if (values.has(name)) throw new FairfightError(`${flag} names ${quote(name)} twice. Keep one.`);
      values.set(name, value);
    }
  }
  return Object.fromEntries(values);
}
