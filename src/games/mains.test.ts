import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { fairfight, fairfightJson, ROOT, scratchFolder } from "../cli/test-runner.js";

function runMain(words, options) {
  const args = [join(ROOT, "scripts", "main.mjs"), ...words.split(" ")];
  return spawnSync(process.execPath, args, { encoding: "utf8", input: "", ...options });
}

test.each([
  ["barrel --set health=2", "maybe y YES no"],
  ["zombie", "classic 4 yes change balanced 10 no"],
  ["zombie --preset campaign --set people=6", "food ammo stay food"],
  ["zombie --preset classic --set people=3 --set food=4 --set hordeMin=0 --set hordeMax=0", "no"],
  ["duel", "12 50 30 20 expert"],
  ["duel", "me 3 adaptive h low m"],
])("the main method of %s tells the same game as play", (words, answers) => {
  const input = answers.replaceAll(" ", "\n");
  const played = fairfight(`play ${words} --seed 4 --no-log`, { input });
  const { status, stdout } = runMain(`${words} --seed 4 --no-log`, { input });
  expect([played.status, status]).toEqual([0, 0]);
  expect(stdout).toBe(played.stdout.replace(/^Outcome: .*\n/m, ""));
});

test.each([
  ["--set mario=9", "gorilla < mario < barrel"],
  ["--set maria=2", "mario"],
  ["--sed 1", "--seed"],
])("a main method refuses %s, and leaves no file", (flags, message) => {
  const cwd = scratchFolder();
  const run = runMain(`barrel ${flags}`, { cwd });
  expect(run).toMatchObject({ status: 2, stdout: "", stderr: expect.stringContaining(message) });
  expect(readdirSync(cwd)).toEqual([]);
});

test("a copy of Mario's source is solved as exactly as the built-in game", () => {
  const report = fairfightJson("odds src/games/barrel/index.ts");
  expect([report.method, report.outcomes.win.probability]).toEqual(["exact", 0.75]);
});
