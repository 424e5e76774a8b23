import { expect, onTestFinished, test, vi } from "vitest";
import { restartProgress, showProgress } from "./progress.js";

test("progress waits a second, moves on with no news, and leaves out the time spent at prompts", () => {
  const lines = [];
  const stderr = { isTTY: true, write: (line) => lines.push(line), cursorTo() {}, clearLine() {} };
  onTestFinished(() => vi.restoreAllMocks());
  vi.spyOn(process, "stderr", "get").mockReturnValue(stderr);
  const at = (seconds) => vi.spyOn(process, "uptime").mockReturnValue(seconds);
  const explored = (done) => showProgress({ unit: "states", done });

  at(1.5);
  showProgress();
  at(60);
  restartProgress();
  at(60.5);
  explored(1000);
  at(62);
  showProgress();
  expect(lines).toEqual(["Working, 1 s", `${"░".repeat(20)}█░░░ 1,000 positions, 2 s`]);
});

test("in a pipe, a line says after ten seconds what is happening, and then one a minute", () => {
  const lines = [];
  onTestFinished(() => vi.restoreAllMocks());
  vi.spyOn(process, "stderr", "get").mockReturnValue({ isTTY: false, write: (line) => lines.push(line) });
  vi.spyOn(process, "uptime").mockReturnValue(0);
  restartProgress();
  for (const seconds of [9, 10, 30, 71]) {
    vi.spyOn(process, "uptime").mockReturnValue(seconds);
    showProgress(seconds < 60 ? { unit: "states", done: 1000 * seconds } : { unit: "games", done: 5, total: 10 });
  }
  expect(lines).toEqual([
    "Still working out the exact odds after 10 s: 10,000 positions.\n",
    "Still simulating after 71 s: 5 of 10 games.\n",
  ]);
});
