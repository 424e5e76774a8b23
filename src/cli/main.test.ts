import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { COMMANDS } from "./command-list.js";
import { CLI, fairfight, scratchFolder } from "./test-runner.js";

test("with no terminal and no words, it lists every command", () => {
  const { status, stdout } = fairfight("");
  expect(status).toBe(0);
  for (const { name, summary } of COMMANDS) expect(stdout).toMatch(new RegExp(`${name} +${summary.slice(0, 20)}`));
});

test("help for a command, asked either way, gives its flags and examples", () => {
  const { stdout } = fairfight("help odds");
  expect(stdout).toMatch(/--exact.*fairfight odds barrel/s);
  expect(fairfight("odds --help").stdout).toBe(stdout);
});

test.each([
  ["ods barrel", "Did you mean odds?"],
  ["odds", "missing required argument 'game'"],
  ["odds barel", 'Unknown game "barel". Did you mean "barrel"?'],
  ["odds gone.ts", "Can't read gone.ts: there is no such file"],
  ["odds barrel --exakt", "Did you mean --exact?"],
  ["odds barrel health=2", "as in --set health=2"],
  ["odds barrel --set health", '--set needs rule=value, not "health"'],
  ["odds barrel --set helth=2", 'Did you mean "health"?'],
  ["odds barrel --set health=0", "health must be from 1 to"],
  ["odds barrel --set jumpChance=20", "Did you mean 20%?"],
  ["odds barrel --set mario=9", "barrel"],
  ["odds barrel --rules gone.yaml", "Can't read gone.yaml"],
  ["odds barrel --rules .", "it is a folder"],
  ["odds zombie --preset campain", 'Did you mean "campaign"?'],
  ["odds zombie --strategy carful", 'Did you mean "careful"?'],
  ["odds barrel --maximize wn", 'Did you mean "win"?'],
  ["odds barrel --maximize win --minimize win", "not both"],
  ["odds barrel --max-states 0", "--max-states must be from 1 to"],
  ["simulate barrel --games 1e12", "--games must be from 1 to"],
  ["simulate barrel --games 2.5", 'whole number, not "2.5"'],
  ["simulate barrel --threads 10000", "--threads must be from 1 to 256"],
  ["simulate barrel --seed lucky", 'The seed must be a number, not "lucky"'],
  ["sweep barrel --vary health --csv --json", "--csv needs a value before --json"],
  ["simulate barrel --seed --json", "--seed needs a value before --json"],
  ["odds barrel --set -h", "--set needs a value before -h"],
  ["simulate barrel --games 5 --games=6", "--games is given twice"],
  ["odds zombie --preset campaign --preset campaign", "--preset is given twice"],
  ["play barrel --log a.txt --no-log", "Give --log or --no-log, not both."],
  ["roll 2x6", 'Can\'t read the dice "2x6"'],
  ["roll 100001d6", "the limit is 100,000 dice"],
  ["init notes.txt", "must end in .ts"],
])("%s is bad input", (words, message) => {
  const { status, stdout, stderr } = fairfight(words, { cwd: scratchFolder() });
  expect(stderr).toContain(message);
  expect(stderr.trimEnd().split("\n").length).toBeLessThan(5);
  expect({ status, stdout }).toEqual({ status: 2, stdout: "" });
});

test("a reader that leaves early, as head does, ends it quietly", async () => {
  const child = spawn(process.execPath, [CLI, "roll", "d100000", "--all"]);
  child.stdout.once("data", () => child.stdout.destroy());
  const [stderr, [status]] = await Promise.all([text(child.stderr), once(child, "close")]);
  expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
});

test.each(["rules", "odds", "odds --set x=1 --maximize"])("a game's names can't steer the terminal in %s", (words) => {
  const game = `import { defineGame, rule } from "fairfight";
    const name = "\\x1b[2J\\x9b";
    export default defineGame({ name, about: name, rules: { x: rule.integer(1, { about: name }) }, outcomes: [name],
      start: () => ({ step() {}, outcome: () => name, measures: () => ({ [name + "!"]: 1 }) }) });`;
  const [command, ...flags] = words.split(" ");
  const cwd = scratchFolder({ "game.js": game });
  const { stdout, stderr } = fairfight([command, "game.js", ...flags, ...(flags.length ? ["nope"] : [])], { cwd });
  expect(stdout + stderr).toContain("[2J");
  expect(stdout + stderr).not.toMatch(/[^\P{Cc}\n]/u);
});
