import type { Command } from "commander";
import { FairfightError } from "../../base/error.js";
import { resolveSeed } from "../../dice/seed.js";
import { play } from "../../evaluate/play.js";
import { outcomeText } from "../../format/play.js";
import type { Game } from "../../game/define-game.js";
import { resolvePlayers, resolveSeat } from "../../game/players.js";
import { loadGame } from "../../node/load-game.js";
import { memoryBudget } from "../../node/memory.js";
import { TranscriptFile } from "../../node/transcript-file.js";
import {
  addExamples,
  addForceFlag,
  addGame,
  addMaxStatesFlag,
  addSeedFlag,
  addStrategyFlags,
  type ForceFlag,
  type RuleFlags,
  readRuleFlags,
  readStrategyFlags,
  type StrategyFlags,
} from "../flags.js";
import { printNotice } from "../messages.js";
import { hasKeyboard } from "../play/keyboard.js";
import { TerminalScreen } from "../play/terminal-screen.js";
import { showProgress } from "../progress.js";
import { paint, printable } from "../terminal.js";

interface Flags extends RuleFlags, StrategyFlags, ForceFlag {
  seed?: number;
  maxStates?: number;
  seat?: string;
  hints?: boolean;
  /** False for --no-log. */
  log?: string | false;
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
  command.option("--log <file>", "the text file (default: a new one, named after the game and the seed)");
  command.option("--no-log", "write no file");
  addForceFlag(command);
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
  const transcript = openTranscript(game, seed, flags);
  const record = `Seed ${seed}.${transcript ? ` Transcript: ${transcript.path}` : ""}`;
  printAside(record);
  if (hasKeyboard()) printAside("Any key skips ahead. Ctrl-C quits.");

  const screen = new TerminalScreen(transcript);
  try {
    const watch = { onProgress: showProgress, onNotice: printNotice };
    const { games } = await play(game, { ...options, ...watch, seed, screen, memory: memoryBudget() });
    if (!game.playAgain) screen.say(outcomeText(games[0]), { tone: "quiet" }, "host");
  } finally {
    await screen.close().finally(() => transcript?.close());
  }
  // The first telling has scrolled away by now.
  if (hasKeyboard()) printAside(record);
}

function openTranscript(game: Game, seed: number, { log, force }: Flags): TranscriptFile | undefined {
  if (log === false) return undefined;
  if (log !== undefined) return new TranscriptFile(log, { force });
  try {
    return new TranscriptFile(TranscriptFile.freeName(game.name, seed));
  } catch (error) {
    if (!(error instanceof FairfightError)) throw error;
    throw new FairfightError(`${error.message}\nName a file in another folder with --log, or add --no-log.`);
  }
}

function printAside(line: string): void {
  process.stderr.write(`${paint("dim", printable(line), process.stderr)}\n`);
}
