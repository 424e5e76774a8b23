// Notices and errors, which go to stderr.
import type { FairfightError, Notice } from "../base/error.js";
import { locatedMessage } from "../node/locate.js";
import { clearProgress } from "./progress.js";
import { paint, printable, type Style } from "./terminal.js";

/** The exit code that a shell expects of a command that Ctrl-C ended. */
export const INTERRUPTED = 130;

export function printNotice(notice: Notice): void {
  printMessage("note", "yellow", notice);
}

/** Prints the error, and sets the exit code: 1 for no answer, 2 for bad input. */
export function printError(error: FairfightError): void {
  printMessage("error", "red", error);
  process.exitCode = error.kind === "no-answer" ? 1 : 2;
}

function printMessage(label: string, color: Style, notice: Notice): void {
  clearProgress();
  process.stderr.write(`${paint(color, `${label}:`, process.stderr)} ${printable(locatedMessage(notice))}\n`);
}
