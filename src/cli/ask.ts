import type { Command } from "commander";
import type { QuestionOptions } from "../evaluate/question.js";
import type { Game } from "../game/define-game.js";
import { loadGame } from "../node/load-game.js";
import { ThreadRunner } from "../node/thread-runner.js";
import {
  addEngineFlags,
  addGame,
  addJsonFlag,
  addStrategyFlags,
  collect,
  type EngineFlags,
  type JsonFlag,
  type RuleFlags,
  readRuleFlags,
  type StrategyFlags,
} from "./flags.js";
import { printNotice } from "./messages.js";
import { clearProgress, showProgress } from "./progress.js";

const MILLISECONDS_BETWEEN_TICKS = 250;

export type QuestionFlags = RuleFlags & StrategyFlags & EngineFlags & JsonFlag;

/** Adds GAME and every flag of a command that asks for a game's odds. */
export function addQuestionFlags(command: Command): void {
  addGame(command);
  addStrategyFlags(command);
  addEngineFlags(command);
  addJsonFlag(command);
}

export interface ShowFlag {
  show?: string[];
}

export function addShowFlag(command: Command): void {
  command.option("--show <name>", "the whole distribution of steps, a tally or a measure; repeats", collect);
}

/**
 * Loads the game and hands `work` the library's options for these flags, with workers, progress and notices.
 * Print the answer after this resolves, when the progress line has gone.
 */
export async function ask<Answer>(
  typedGame: string,
  flags: QuestionFlags,
  work: (game: Game, options: QuestionOptions) => Promise<Answer>,
  { solveHere = false }: { solveHere?: boolean } = {},
): Promise<{ game: Game; answer: Answer }> {
  const loaded = await loadGame(typedGame, flags);
  const { game } = loaded;
  const { strategy, rival, maximize, minimize, games, seed, maxStates, threads } = flags;
  const runner = new ThreadRunner(loaded, { threads, solveHere });
  const options = {
    ...(await readRuleFlags(game, flags)),
    strategy,
    rival,
    maximize,
    minimize,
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
    await runner.close();
  }
}
