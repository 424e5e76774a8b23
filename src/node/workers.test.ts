import { spawnSync } from "node:child_process";
import { expect, onTestFinished, test } from "vitest";
import { CLI } from "../cli/test-runner.js";
import { resolvePlayers } from "../game/players.js";
import { resolveRules } from "../game/resolve-rules.js";
import { loadGame } from "./load-game.js";
import { Workers } from "./workers.js";

async function barrelRunner() {
  const loaded = await loadGame("barrel");
  const runner = new Workers(loaded.module, 2);
  onTestFinished(() => runner.close());
  const shared = { rules: resolveRules(loaded.game), players: resolvePlayers(loaded.game) };
  const simulation = (games) => ({ kind: "simulate", ...shared, block: { seed: 1, firstGame: 0, games } });
  return { runner, shared, simulation };
}

test("a worker reports progress, is stopped by a signal in mid-job, and is replaced", async () => {
  const { runner, shared, simulation } = await barrelRunner();
  const controller = new AbortController();
  const onProgress = (progress) => controller.abort(progress);
  const rules = { ...shared.rules, barrel: 1000, health: 1000, jumpChance: 0.001 };
  const long = { kind: "solve", ...shared, rules, budget: { maxStates: 1e7, memory: runner.memory } };
  await expect(runner.run(long, { signal: controller.signal, onProgress })).rejects.toMatchObject({ unit: "states" });
  expect((await runner.run(simulation(20_000))).sample.games).toBe(20_000);
});

test("a worker solves", async () => {
  const { runner, shared } = await barrelRunner();
  const { report } = await runner.run({ kind: "solve", ...shared, budget: { maxStates: 1000, memory: runner.memory } });
  expect(report.outcomes.win.probability).toBe(0.75);
});

test.runIf(process.platform === "linux")("where address space is capped at 1 GB, it does without workers", () => {
  const command = ["-c", 'ulimit -v 1000000 && exec "$@"', "sh", process.execPath, CLI];
  const { stdout } = spawnSync("sh", [...command, ..."simulate barrel --games 5e5 --threads 8".split(" ")]);
  expect(String(stdout)).toContain("500,000 games");
});
