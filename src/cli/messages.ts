// Notices and errors, which go to stderr.
import { FairfightError, type Notice } from "../base/error.js";
import { locatedMessage } from "../node/locate.js";
import { clearProgress } from "./progress.js";
import { paint, printable, type Style, wrap } from "./terminal.js";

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

/** Ends the program when its output can't be written. */
export function watchOutput(): void {
  process.stdout.on("error", ({ code, message }: NodeJS.ErrnoException) => {
    // A reader that has seen enough, as `| head` has, is no fault.
    if (code !== "EPIPE") printError(new FairfightError(`Can't write the results: ${message}.`));
    process.exit();
  });
  // There is nowhere left to complain.
  process.stderr.on("error", () => {});
}

function printMessage(label: string, color: Style, notice: Notice): void {
  clearProgress();
  const text = `${paint(color, `${label}:`, process.stderr)} ${printable(locatedMessage(notice))}`;
  // An author's message may hold code or a command, which must stay on its line to be copied.
  process.stderr.write(`${notice.isForPlayer ? wrap(text) : text}\n`);
}
