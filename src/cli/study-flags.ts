// What the studies share on the command line.
import type { PlotOptions } from "@observablehq/plot";
import type { Command } from "commander";
import { FairfightError, quote } from "../base/error.js";
import type { Allowances } from "../evaluate/runner.js";
import { type Sentence, type Summary, said } from "../format/summary.js";
import type { Game } from "../game/define-game.js";
import { planOutputFile } from "../node/output-file.js";
import type { StudyOptions } from "../studies/study.js";
import { addQuestionFlags, ask, type QuestionFlags } from "./ask.js";
import type { ForceFlag } from "./flags.js";
import { INTERRUPTED, printNotice } from "./messages.js";
import { summaryText } from "./summary-text.js";
import { print, printJson } from "./terminal.js";

export interface StudyFlags extends QuestionFlags {
  simulate?: boolean;
}

export function addStudyFlags(command: Command): void {
  addQuestionFlags(command);
  command.option("--simulate", "simulate even what could be solved: quicker for a large game");
}

export interface FileFlags extends ForceFlag {
  csv?: string;
  svg?: string;
}

/** How a command does its study, and shows the answer. */
interface StudyCommand<Answer> {
  work(game: Game, options: StudyOptions): Promise<Answer>;
  allowances?: Allowances;
  summary(game: Game, answer: Answer): Summary;
  /** For --csv. */
  rows?(answer: Answer): unknown[][];
  /** For --svg. The charts are slow to load, so they are handed in when one is wanted. */
  chart?(charts: typeof import("../format/charts.js"), game: Game, answer: Answer): PlotOptions;
  /** Writes any other file, and gives the notices to end with. */
  finish?(game: Game, answer: Answer): Sentence[] | Promise<Sentence[]>;
}

export async function runStudy<Answer extends object>(
  typedGame: string,
  flags: StudyFlags & FileFlags,
  { work, allowances, summary, rows, chart, finish }: StudyCommand<Answer>,
): Promise<void> {
  const [csv, svg] = [flags.csv, flags.svg].map((path) => (path === undefined ? path : planOutputFile(path, flags)));
  const result = await untilStopped(typedGame, flags, work, allowances);
  if (result === undefined) return;
  const { game, answer } = result;
  // The files come first, as a reader such as `| head` may end the command while it prints.
  if (csv && rows) csv.write((await import("../node/csv.js")).csvText(rows(answer)));
  if (svg && chart) {
    const [{ svgText }, charts] = await Promise.all([import("../node/svg.js"), import("../format/charts.js")]);
    svg.write(svgText(chart(charts, game, answer)));
  }
  const notices = (await finish?.(game, answer)) ?? [];
  if (flags.json) printJson(answer);
  else print(summaryText(game, summary(game, answer)));
  for (const message of said([...notices, ...[csv, svg].map((file) => file && `Wrote ${file.path}.`)]))
    printNotice({ message });
}

/** Like `ask`, but the first Ctrl-C stops the work and keeps what it has found. No answer: it had found nothing. */
export async function untilStopped<Answer extends object>(
  typedGame: string,
  flags: StudyFlags,
  work: (game: Game, options: StudyOptions) => Promise<Answer>,
  allowances?: Allowances,
): Promise<{ game: Game; answer: Answer } | undefined> {
  const stop = new AbortController();
  const onInterrupt = (): void => stop.abort();
  const { signal } = stop;
  try {
    const stoppable: typeof work = (game, options) => {
      process.once("SIGINT", onInterrupt);
      return work(game, { ...options, simulate: flags.simulate, signal });
    };
    const result = await ask(typedGame, flags, stoppable, allowances);
    if ("stopped" in result.answer) printNotice({ message: "Stopped. This is what had been found so far." });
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
