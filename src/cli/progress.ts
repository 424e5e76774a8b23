// One line of progress on stderr. It is drawn when told, as the engine may block the thread and its timers.
import { grouped } from "../base/error.js";
import type { Progress } from "../game/report.js";
import { bar } from "./table.js";

const MILLISECONDS_BEFORE_FIRST = 1000;
const MILLISECONDS_BETWEEN = 100;
const BAR_WIDTH = 24;

let start = 0;
let nextDrawing = MILLISECONDS_BEFORE_FIRST;
let latest: Progress | undefined;
let isShown = false;

/** Shows how far the work has come, once it has run for a second, in a terminal. With no news, the time moves on. */
export function showProgress(progress = latest): void {
  latest = progress;
  const elapsed = process.uptime() * 1000 - start;
  if (elapsed < nextDrawing || !process.stderr.isTTY) return;
  nextDrawing = elapsed + MILLISECONDS_BETWEEN;
  const line = `${progress ? describe(progress, elapsed) : "Working"}, ${Math.floor(elapsed / 1000)} s`;
  process.stderr.cursorTo(0);
  process.stderr.write(line.slice(0, (process.stderr.columns || 80) - 1));
  process.stderr.clearLine(1);
  isShown = true;
}

/** Times the work from now, for a command that has been waiting for its user. */
export function restartProgress(): void {
  start = process.uptime() * 1000;
  nextDrawing = MILLISECONDS_BEFORE_FIRST;
}

/** Wipes the line, before anything else is printed. */
export function clearProgress(): void {
  if (!isShown) return;
  process.stderr.cursorTo(0);
  process.stderr.clearLine(0);
  isShown = false;
}

function describe({ unit, done, total }: Progress, elapsed: number): string {
  const noun = unit === "states" ? "positions" : unit;
  if (total === undefined) {
    // Nobody knows how many positions are still to be found, so this bar goes round instead of filling.
    const place = Math.floor(elapsed / MILLISECONDS_BETWEEN) % BAR_WIDTH;
    return `${`${"░".repeat(place)}█`.padEnd(BAR_WIDTH, "░")} ${grouped(done)} ${noun}`;
  }
  return `${bar(done / total, BAR_WIDTH).padEnd(BAR_WIDTH, "░")} ${grouped(done)} of ${grouped(total)} ${noun}`;
}
