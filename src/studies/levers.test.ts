import { expect, test } from "vitest";
import { inProcessRunner } from "../evaluate/runner.js";
import { rule } from "../rules/rule.js";
import { levers } from "./levers.js";
import { coin, gauntlet, shootout } from "./test-games.js";

const nudged = ({ levers }) =>
  Object.fromEntries(levers.map(({ rule, nudges }) => [rule, nudges.map(({ value }) => value)]));

test("ranks by log-odds where the chance is 1e-74", async () => {
  const ranked = await levers(gauntlet);
  expect(ranked.levers.map(({ rule, effect }) => [rule, effect])).toEqual([
    ["dodge", expect.closeTo(60 * Math.log(0.2 / 0.15), 6)],
    ["gates", expect.closeTo(-6 * Math.log(0.06), 6)],
    ["parry", expect.closeTo(60 * Math.log(0.3 / 0.25), 6)],
  ]);
});

test("ranks just as well by the outcome that is all but certain", async () => {
  const ranked = await levers(gauntlet, { show: "lose", vary: ["dodge"] });
  expect(ranked.levers[0].nudges[0].shift).toBeCloseTo(60 * Math.log(0.2 / 0.15), 6);
});

test("ranks by a measure", async () => {
  const ranked = await levers(shootout, { show: "steps" });
  expect(ranked.scale).toBe("mean");
  expect(ranked.levers[0]).toMatchObject({ rule: "hero", effect: expect.closeTo(1 / 0.73 - 1 / 0.76, 9) });
});

test("nudges every kind of rule, within its limits", async () => {
  const rules = {
    rare: rule.chance(0.02),
    sure: rule.chance(1),
    third: rule.chance(1 / 3),
    few: rule.integer(1, { min: 1 }),
    many: rule.integer(150),
    size: rule.number(0.7),
    damage: rule.dice("1d6+1"),
    rage: rule.flag(false),
    weapon: rule.oneOf("axe", { options: ["axe", "bow", "club"] }),
    motto: rule.text("onward"),
    fixed: rule.integer(3),
  };
  const check = ({ fixed }) => (fixed === 3 ? undefined : "It must be 3.");
  const ranked = await levers(coin(rules, ({ rage }) => (rage ? 0 : 0.5), { check }));
  expect(nudged(ranked)).toEqual({
    rare: [0.01, 0.03],
    sure: [0.95],
    third: [0.283, 0.383],
    few: [2],
    many: [135, 165],
    size: [0.63, 0.77],
    damage: ["1d6", "1d6+2"],
    rage: [true],
    weapon: ["bow", "club"],
  });
  expect(ranked.levers[0]).toMatchObject({ rule: "rage", effect: null });
  expect(ranked.skipped).toMatchObject([{ rule: "motto" }, { rule: "fixed", reason: "It must be 3." }]);
});

test("the rules that no step read cost one solve between them", async () => {
  const game = coin({ p: rule.chance(0.5), idle: rule.integer(10), on: rule.flag(false) }, (r) =>
    r.on ? r.idle / 20 : r.p,
  );
  const inner = inProcessRunner(game);
  const solvedAt = [];
  const run = (job) => {
    solvedAt.push(job.rules.idle);
    return inner.run(job);
  };
  const ranked = await levers(game, { runner: { ...inner, run } });
  expect(solvedAt).toEqual([10, 11, 10, 10, 10]);
  const { nudges } = ranked.levers.find(({ rule }) => rule === "idle");
  expect(nudges).toMatchObject([9, 11].map((idle) => ({ shift: 0, report: { rules: { idle } } })));
});

test("a rule that was read before the solve is not taken for idle", async () => {
  const inner = inProcessRunner(shootout);
  const run = async (job) => ({ ...(await inner.run(job)), rulesRead: [] });
  const ranked = await levers(shootout, { runner: { ...inner, run }, vary: ["hero"] });
  expect(ranked.levers[0].nudges[0].report.outcomes.win.probability).toBeCloseTo(0.55 / 0.73, 12);
});

test("a nudge to one chance of a sum moves the others", async () => {
  const game = { ...coin({ a: rule.chance(0.3), b: rule.chance(0.7) }, ({ b }) => b), sums: [["a", "b"]] };
  const [{ nudges }] = (await levers(game, { vary: ["a"] })).levers;
  expect(nudges.map(({ report }) => report.outcomes.win.probability)).toEqual([0.75, 0.65]);
});

test("where no simulated game is won, ranks by steps and says so", async () => {
  const notices = [];
  const ranked = await levers(gauntlet, {
    simulate: true,
    games: 20_000,
    seed: 1,
    onNotice: ({ message }) => notices.push(message),
  });
  expect(ranked.levers.map(({ rule }) => rule)).toEqual(["dodge", "parry", "gates"]);
  expect(ranked.levers[2].nudges[0].isClear).toBe(false);
  expect(notices).toEqual([expect.stringContaining("ranked by the mean steps")]);
});

test("a nudge that must be simulated is not taken to have raised a tiny chance", async () => {
  const inner = inProcessRunner(gauntlet);
  const run = async (job) => (job.kind === "solve" && job.rules.gates > 60 ? { notices: [] } : inner.run(job));
  const ranked = await levers(gauntlet, { runner: { ...inner, run }, games: 1000, seed: 1, vary: ["gates"] });
  expect(ranked.levers[0].nudges[1]).toMatchObject({ report: { method: "simulation" }, shift: 0, isClear: false });
});

test("a nudge that breaks the game is skipped, but a game that is broken as it stands is an error", async () => {
  const game = coin({ n: rule.integer(5) }, ({ n }) => n / 5);
  const notices = [];
  expect(nudged(await levers(game, { onNotice: ({ message }) => notices.push(message) }))).toEqual({ n: [4] });
  expect(notices).toEqual([expect.stringMatching(/not 1\.2.*\n.*such as n=6/)]);
  await expect(levers(game, { rules: { n: 6 } })).rejects.toThrow(/not 1\.2/);
});
