import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { SKIRMISH } from "../../learn/saved/test-games.js";
import { CLI, fairfight, fairfightJson, scratchFolder } from "../test-runner.js";

/** Each of three seats names a side of a coin, and the first to name heads wins. */
const THREE = `import { defineGame } from "fairfight";
export default defineGame({
  name: "three", outcomes: ["ann", "bo", "cy"], faceUp: true,
  start: () => ({
    turn: 0, winner: undefined,
    toMove() { return ["ann", "bo", "cy"][this.turn]; },
    choices: () => ["heads", "tails"],
    step({ choice }) { if (choice === "heads" || this.turn === 2) this.winner = this.toMove(); else this.turn++; },
    outcome() { return this.winner; },
  }),
});`;

test("a trained player goes where a strategy's name does, and only in its own game", () => {
  const cwd = scratchFolder({ "three.js": THREE, "skirmish.js": SKIRMISH, "rules.json": "{}" });
  const trained = fairfightJson("train three.js --out a.json --minutes 0.01 --games 100 --threads 1", { cwd });
  expect(trained).toMatchObject({ strategies: { ann: "a.json" }, outcomes: { ann: { probability: 1 } } });

  // Ann slips into tails a quarter of the time.
  const { outcomes } = fairfightJson(
    "odds three.js --strategy random --strategy ann=a.json:50% --games 2000 --seed 1",
    { cwd },
  );
  expect(Math.abs(outcomes.ann.probability - 0.75)).toBeLessThan(0.04);

  for (const [words, message] of [
    ["odds skirmish.js --strategy a.json", 'a.json was trained on the game "three". The fields differ'],
    ["odds three.js --strategy rules.json", "rules.json is not a saved player"],
    ["odds three.js --rival lost.json:5%", "Can't read lost.json"],
    ["train three.js --out a.json", "a.json already exists"],
    ["train three.js --out b.txt", "ends in .json"],
    ["train barrel --out b.json", "no decisions"],
  ]) {
    expect(fairfight(words, { cwd })).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
  }
});

test("Ctrl-C saves the strongest player so far", async () => {
  // The second round begins by reading the first one's player, which only then has been handed in.
  const rounds = `const clone = structuredClone;
    globalThis.structuredClone = (value) => (value?.critics && console.error("going on"), clone(value));`;
  const cwd = scratchFolder({ "skirmish.js": `${SKIRMISH}\n${rounds}` });
  const words = "train skirmish.js --out a.json --minutes 60 --games 20 --threads 1".split(" ");
  const child = spawn(process.execPath, [CLI, ...words], { cwd });
  let stderr = "";
  child.stderr.on("data", (text) => {
    if (!stderr.includes("going on") && String(text).includes("going on")) child.kill("SIGINT");
    stderr += text;
  });
  const [status] = await once(child, "close");
  expect({ status, isSaved: existsSync(join(cwd, "a.json")) }, stderr).toEqual({ status: 130, isSaved: true });
  expect(JSON.parse(readFileSync(join(cwd, "a.json"), "utf8"))).toMatchObject({ version: 1, game: "skirmish" });
});
