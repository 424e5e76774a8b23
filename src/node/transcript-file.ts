import { appendFileSync, closeSync, existsSync, openSync, readFileSync, rmSync } from "node:fs";
import { onFile } from "./file-error.js";
import { freePath, INTERRUPTED, type OutputFile, partialPath, planOutputFile } from "./output-file.js";

const LONGEST_STEM = 60;

/**
 * A text file that grows as a game is played. Nothing is buffered, so whatever ends the process loses no line.
 * A file that is to be overwritten stays whole until the game is over; meanwhile the lines go beside it.
 */
export class TranscriptFile {
  private readonly output: OutputFile;
  private readonly growing: string;
  private readonly descriptor: number;
  private isEmpty = true;

  /** Fails if the file can't be written, or exists and isn't to be overwritten. */
  constructor(
    readonly path: string,
    { force = false }: { force?: boolean } = {},
  ) {
    this.output = planOutputFile(path, { force });
    this.growing = existsSync(path) ? onFile("write", path, () => partialPath(path)) : path;
    this.descriptor = onFile("write", path, () => openSync(this.growing, "wx"));
  }

  /** A name in the current folder that no file has yet. */
  static freeName(game: string, seed: number): string {
    const words = game.match(/[\p{L}\p{N}]+/gu) ?? ["game"];
    const stem = `${words.join("-").slice(0, LONGEST_STEM)}-${seed}`;
    return onFile("write", `${stem}.txt`, () => freePath(stem, ".txt"));
  }

  append(text: string): void {
    this.isEmpty = false;
    onFile("write", this.path, () => appendFileSync(this.descriptor, text));
  }

  /** A game that never began leaves no file. */
  close(): void {
    closeSync(this.descriptor);
    if (!this.isEmpty) {
      if (this.growing === this.path || process.exitCode === INTERRUPTED) return;
      this.output.write(readFileSync(this.growing, "utf8"));
    }
    rmSync(this.growing, { force: true });
  }
}
