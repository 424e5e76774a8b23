import { expect, test } from "vitest";
import { odds } from "../evaluate/odds.js";
import { describeVerdict } from "../format/targets.js";
import { defineGame } from "../game/define-game.js";
import { rule } from "../rules/rule.js";
import { balance } from "./balance.js";
import { levers } from "./levers.js";
import { sweep } from "./sweep.js";
import { coin } from "./test-games.js";

/** Tries until it hits, so more than n steps has a chance of (1 − hit)^n. */
const lockpick = {
  name: "lockpick",
  rules: { hit: rule.chance(0.1) },
  outcomes: ["open"],
  start: ({ hit }) => ({
    isOpen: false,
    isFirst: undefined,
    step({ dice }) {
      this.isOpen = dice.chance(hit);
      this.isFirst = this.isFirst === undefined;
    },
    outcome() {
      return this.isOpen ? "open" : undefined;
    },
    measures() {
      return { atOnce: this.isFirst };
    },
  }),
};
const lock = defineGame(lockpick);
const hitFor = async (targets, options = {}) =>
  (await balance(lock, { targets, vary: ["hit"], seed: 1, ...options })).solutions.map(({ rules }) => rules.hit);

test("a target can be a tail, a percentile or a boolean", async () => {
  // 0.75^8 is 10.01%, so the least chance is just over 25%.
  const [tail] = await hitFor({ "steps > 8": "..10%" });
  expect(tail).toBeGreaterThan(0.25);
  expect(tail).toBeLessThanOrEqual(0.26);
  // Half of all games end within 2 steps from a chance of 1 − √½ = 29.3%.
  expect(await hitFor({ "steps.median": 2 })).toEqual([0.3]);
  expect(await hitFor({ atOnce: 0.4 })).toEqual([0.4]);
  await expect(hitFor({ atOnce: 40 })).rejects.toThrow("Did you mean 40%?");
  await expect(hitFor({ "open.p90": 1 })).rejects.toThrow("open is an outcome");
});

test("a sweep shows several names, and its reports carry their distributions", async () => {
  const { show, alsoShow, points } = await sweep(lock, { vary: { hit: [0.5] }, show: ["p90(steps)", "atonce"] });
  expect([show, alsoShow]).toEqual(["steps.p90", ["atOnce"]]);
  expect(points[0].measures.steps.percentiles[90]).toBe(4);
  expect(points[0].measures.steps.distribution[2]).toEqual([3, expect.closeTo(1 / 8, 12)]);
});

test("levers ranks a tail as a chance", async () => {
  const { scale, levers: ranked } = await levers(lock, { show: "steps.over1" });
  expect(scale).toBe("log-odds");
  expect(ranked[0].nudges[0].shift).toBeCloseTo(Math.log(19 / 9), 9);
});

test("where the fight never ends, a tally stands for its rate", async () => {
  const board = defineGame({
    name: "board",
    rules: { move: rule.chance(0.5) },
    outcomes: ["never"],
    start: ({ move }) => ({
      square: 0,
      step({ dice, tally }) {
        if (!dice.chance(move)) return;
        this.square = (this.square + 1) % 4;
        if (this.square === 0) tally("laps");
      },
      outcome: () => undefined,
    }),
  });
  const found = await balance(board, { targets: { laps: 0.2 }, vary: ["move"] });
  expect([found.targets[0].name, found.closest.rules.move]).toEqual(["laps.perStep", 0.8]);
  expect((await sweep(board, { vary: { move: [0.2, 0.4] }, show: "laps" })).show).toBe("laps.perStep");
});

test("a scored goal is what a sweep shows, and can be a target", async () => {
  const game = { ...coin({ p: rule.chance(0.1) }, ({ p }) => p), goal: { maximize: { win: 3, lose: 1 } } };
  const { show, points } = await sweep(game, { vary: { p: [0.25] } });
  expect(points[0].measures[show].mean).toBeCloseTo(1.5, 12);
  expect((await balance(game, { targets: { score: 2.4 }, vary: ["p"] })).closest.rules.p).toBe(0.7);
});

test("a game's own targets are what balance seeks, unless it is given others", async () => {
  const game = defineGame({ ...lockpick, targets: { steps: "..4" } });
  const found = await balance(game, { vary: ["hit"] });
  expect(found.closest).toMatchObject({ rules: { hit: 0.25 }, targets: [{ name: "steps", verdict: "met" }] });
  expect((await balance(game, { vary: ["hit"], targets: { steps: 2 } })).closest.rules.hit).toBe(0.5);
});

test("a report says how it stands to each of its game's targets", async () => {
  const targets = { steps: "8..12", atOnce: "20%..", "steps.over1": "..50%", stpes: 3 };
  const report = await odds(defineGame({ ...lockpick, targets }));
  expect(report.targets.map((verdict) => describeVerdict(report, verdict))).toEqual([
    "Target met: steps from 8 to 12. It is 10.",
    "Target missed: atOnce at least 20%. It is 10%, too low.",
    "Target missed: steps.over1 at most 50%. It is 90%, too high.",
    "Target not judged: stpes = 3 ± 0.03. This report has no stpes. Did you mean steps?",
  ]);
  const simulated = await odds(defineGame({ ...lockpick, targets: { steps: "10.." } }), { maxStates: 1, seed: 1 });
  expect(simulated.targets[0].verdict).toBe("unclear");
  expect(() => defineGame({ ...lockpick, targets: { open: "70..60%" } })).toThrow("Did you mean 70%?");
});
