import type { Command } from "commander";
import { resolveSeed } from "../../dice/seed.js";
import { play } from "../../evaluate/play.js";
import { resolvePlayers, resolveSeat } from "../../game/players.js";
import { loadGame } from "../../node/load-game.js";
import { memoryBudget } from "../../node/memory.js";
import {
  addExamples,
  addGame,
  addMaxStatesFlag,
  addSeedFlag,
  addStrategyFlags,
  type RuleFlags,
  readRuleFlags,
  readStrategyFlags,
  type StrategyFlags,
} from "../flags.js";
import { printNotice } from "../messages.js";
import { TerminalScreen } from "../play/terminal-screen.js";
import { addTranscriptFlags, openTranscript, type TranscriptFlags } from "../play/transcript-flags.js";
import { showProgress } from "../progress.js";

interface Flags extends RuleFlags, StrategyFlags, TranscriptFlags {
  seed?: number;
  maxStates?: number;
  seat?: string;
  hints?: boolean;
}

export function declare(command: Command): void {
  command.description(
    "Play a game. It is narrated, asks for your decisions, and is written to a text file as it goes.",
  );
  addGame(command);
  addStrategyFlags(command, "who decides in your place: best, learned, random, or one of the game's");
  command.option("--seat <name>", "where you sit (default: the first to move)");
  command.option("--hints", "show the odds of each choice");
  addSeedFlag(command);
  addTranscriptFlags(command);
  addMaxStatesFlag(command);
  addExamples(command, {
    "play zombie": "Choose a scenario, and see who lives",
    "play zombie --preset campaign --hints": "Decide each morning, knowing the odds",
    "play barrel --seed 7 --no-log": "The same game every time, and no file",
  });
  command.action(run);
}

async function run(typedGame: string, flags: Flags): Promise<void> {
  const { game } = await loadGame(typedGame, { isPlayed: true, roster: flags.roster });
  const { seat, hints, maxStates } = flags;
  const options = { ...(await readRuleFlags(game, flags)), ...readStrategyFlags(flags), seat, hints, maxStates };
  // A misspelt strategy or seat is refused before a file is named.
  resolvePlayers(game, options);
  resolveSeat(game, seat);
  const seed = resolveSeed(flags.seed);
  const screen = new TerminalScreen(game, seed, openTranscript(game, seed, flags));
  try {
    const watch = { onProgress: showProgress, onNotice: printNotice };
    await play(game, { ...options, ...watch, seed, screen, memory: memoryBudget() });
  } finally {
    await screen.close();
  }
}
