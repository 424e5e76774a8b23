import { setImmediate } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import type { Command } from "commander";
import { offerInlining } from "../base/inlining.js";
import type { QuestionOptions } from "../evaluate/question.js";
import { type Allowances, Scheduler } from "../evaluate/runner.js";
import { describeGuess } from "../format/roster.js";
import { said } from "../format/summary.js";
import type { Game } from "../game/define-game.js";
import { loadGame } from "../node/load-game.js";
import { Workers } from "../node/workers.js";
import { rostersOf } from "../rules/cells.js";
import {
  addEngineFlags,
  addGame,
  addJsonFlag,
  addStrategyFlags,
  type EngineFlags,
  type JsonFlag,
  type RuleFlags,
  readRuleFlags,
  readStrategyFlags,
  type StrategyFlags,
} from "./flags.js";
import { printNotice } from "./messages.js";
import { clearProgress, showProgress } from "./progress.js";

const MILLISECONDS_BETWEEN_TICKS = 250;

/** Starting the workers takes about 100 ms. */
const SHORT_SIMULATION: Allowances = { simulate: 250 };
/** For a command with one thing to solve, and nothing to show meanwhile. Ctrl-C then simply ends it. */
export const SOLVING_HERE: Allowances = { solve: Infinity, track: Infinity };

export type QuestionFlags = RuleFlags & StrategyFlags & EngineFlags & JsonFlag;

/** Adds GAME and every flag of a command that asks for a game's odds. */
export function addQuestionFlags(command: Command): void {
  addGame(command);
  addStrategyFlags(command);
  addEngineFlags(command);
  addJsonFlag(command);
}

export function addGivenFlag(command: Command): void {
  command.option("--given <name>", "only the fights that end in this outcome, or with this measure true");
}

/**
 * Loads the game and hands `work` the library's options for these flags, with workers, progress and notices.
 * Print the answer after this resolves, when the progress line has gone.
 */
export async function ask<Answer>(
  typedGame: string,
  flags: QuestionFlags,
  work: (game: Game, options: QuestionOptions) => Promise<Answer>,
  allowances: Allowances = {},
): Promise<{ game: Game; answer: Answer }> {
  const loaded = await loadGame(typedGame, flags);
  const { game } = loaded;
  for (const message of said(rostersOf(game.rules).map(({ sheet }) => describeGuess(sheet)))) printNotice({ message });
  // A study's many small jobs would undo each other's settings.
  if (allowances === SOLVING_HERE) offerInlining(setFlagsFromString);
  const { games, seed, maxStates, threads } = flags;
  const workers = new Workers(loaded.module, threads);
  // A lone worker does nothing but keep this thread free.
  const areOfUse = workers.threads > (allowances === SOLVING_HERE ? 1 : 0);
  const runner = new Scheduler(game, {
    workers: areOfUse ? workers : undefined,
    allowances: { ...SHORT_SIMULATION, ...allowances },
    memory: workers.memory,
    pause: setImmediate,
    // On a busy machine the wall clock would make short work look long.
    now: () => process.cpuUsage().user / 1000,
  });
  const options = {
    ...(await readRuleFlags(game, flags)),
    ...readStrategyFlags(flags),
    games,
    seed,
    maxStates,
  };
  // While only the workers are busy, nothing else would redraw the line.
  const clock = setInterval(showProgress, MILLISECONDS_BETWEEN_TICKS).unref();
  try {
    return { game, answer: await work(game, { ...options, runner, onProgress: showProgress, onNotice: printNotice }) };
  } finally {
    clearInterval(clock);
    clearProgress();
    await workers.close();
  }
}
