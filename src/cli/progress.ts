// Says on stderr how long work is going. It is drawn when told, as the engine may block the thread and its timers.
import { grouped } from "../base/error.js";
import { bar } from "../format/summary.js";
import type { Progress } from "../game/report.js";

/** In milliseconds. A terminal has one line that is redrawn; a pipe or a log gets a new line each time. */
const TERMINAL = { first: 1000, between: 100 };
const PIPE = { first: 10_000, between: 60_000 };
const BAR_WIDTH = 24;

const WORK: Record<Progress["unit"], { doing: string; noun: string }> = {
  states: { doing: "working out the exact odds", noun: "positions" },
  games: { doing: "simulating", noun: "games" },
  practice: { doing: "learning to play", noun: "the learned player's practice" },
  points: { doing: "trying rule values", noun: "points" },
  questions: { doing: "trying ways to play", noun: "questions" },
};

let start = 0;
let lastDrawing = Number.NEGATIVE_INFINITY;
let latest: Progress | undefined;
let estimate: string | undefined;
let isShown = false;

/** Shows how far the work has come, once it has run for a while. With no news, the time moves on. */
export function showProgress(progress = latest): void {
  latest = progress;
  const elapsed = process.uptime() * 1000 - start;
  const { first, between } = process.stderr.isTTY ? TERMINAL : PIPE;
  if (elapsed < Math.max(first, lastDrawing + between)) return;
  lastDrawing = elapsed;
  const time = `${Math.floor(elapsed / 1000)} s`;
  if (!process.stderr.isTTY) {
    const work = progress ? `${WORK[progress.unit].doing} after ${time}: ${count(progress)}` : `working after ${time}`;
    process.stderr.write(`Still ${work}.\n`);
    return;
  }
  const line = `${progress ? `${estimate ?? meter(progress, elapsed)} ${count(progress)}` : (estimate ?? "Working")}, ${time}`;
  process.stderr.cursorTo(0);
  process.stderr.write(line.slice(0, (process.stderr.columns || 80) - 1));
  process.stderr.clearLine(1);
  isShown = true;
}

/** Puts a first answer in the bar's place. */
export function showEstimate(text: string): void {
  estimate = text;
  showProgress();
}

/** Times the work from now, for a command that has been waiting for its user. */
export function restartProgress(): void {
  start = process.uptime() * 1000;
  lastDrawing = Number.NEGATIVE_INFINITY;
}

/** Wipes the line, before anything else is printed. */
export function clearProgress(): void {
  if (!isShown) return;
  process.stderr.cursorTo(0);
  process.stderr.clearLine(0);
  isShown = false;
}

function count({ unit, done, total }: Progress): string {
  if (unit === "practice") return `${done}% of ${WORK[unit].noun}`;
  const noun = (total ?? done) === 1 ? WORK[unit].noun.slice(0, -1) : WORK[unit].noun;
  return `${grouped(done)}${total === undefined ? "" : ` of ${grouped(total)}`} ${noun}`;
}

function meter({ done, total }: Progress, elapsed: number): string {
  // Nobody knows how many positions are still to be found, so that bar goes round instead of filling.
  const round = `${"░".repeat(Math.floor(elapsed / TERMINAL.between) % BAR_WIDTH)}█`;
  return (total === undefined ? round : bar(done / total, BAR_WIDTH)).padEnd(BAR_WIDTH, "░");
}
