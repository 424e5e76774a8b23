import type { Command } from "commander";
import { FairfightError } from "../../base/error.js";
import type { Game } from "../../game/define-game.js";
import { TranscriptFile } from "../../node/transcript-file.js";
import { addForceFlag, type ForceFlag } from "../flags.js";

export interface TranscriptFlags extends ForceFlag {
  /** False for --no-log. */
  log?: string | false;
}

export function addTranscriptFlags(command: Command): void {
  command.option("--log <file>", "the text file (default: a new one, named after the game and the seed)");
  command.option("--no-log", "write no file");
  addForceFlag(command);
}

export function openTranscript(game: Game, seed: number, { log, force }: TranscriptFlags): TranscriptFile | undefined {
  if (log === false) return undefined;
  if (log !== undefined) return new TranscriptFile(log, { force });
  try {
    return new TranscriptFile(TranscriptFile.freeName(game.name, seed));
  } catch (error) {
    if (!(error instanceof FairfightError)) throw error;
    throw new FairfightError(`${error.message}\nName a file in another folder with --log, or add --no-log.`);
  }
}
