import fc from "fast-check";
import { expect, test } from "vitest";
import { inProcessRunner } from "../evaluate/runner.js";
import { describeBalanceOfUnits } from "../format/matchups.js";
import { defineGame } from "../game/define-game.js";
import { rule } from "../rules/rule.js";
import { matchups } from "./matchups.js";
import { quickDraw, scoreOf } from "./roster/test-games.js";

const AIMS = { Ash: 0.2, Birch: 0.5, Cedar: 0.8, Dogwood: 0.35 };

test("scores and averages are those of the closed form", async () => {
  const aim = fc.integer({ min: 1, max: 100 }).map((points) => points / 101);
  const property = fc.asyncProperty(fc.array(aim, { minLength: 2, maxLength: 5 }), async (aims) => {
    const found = await matchups(quickDraw(Object.fromEntries(aims.map((one, at) => [`u${at}`, one]))));
    for (const [row, mine] of aims.entries()) {
      const scores = aims.map((theirs) => scoreOf(mine, theirs));
      expect(found.scores[row]).toEqual(scores.map((score) => expect.closeTo(score, 9)));
      const others = scores.toSpliced(row, 1);
      expect(found.averages[`u${row}`]).toBeCloseTo(others.reduce((a, b) => a + b) / others.length, 9);
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 10 });
});

test("a unit that beats all is always picked, and is called too strong", async () => {
  const found = await matchups(quickDraw(AIMS, { targets: { averages: "40%..60%" } }));
  expect(found).toMatchObject({
    method: "exact",
    mix: { Ash: 0, Cedar: 1 },
    cycles: [],
    targets: [{ verdict: "high" }],
  });
  expect(Object.keys(found.unpicked)).toEqual(["Ash", "Birch", "Dogwood"]);
  expect(describeBalanceOfUnits(found)).toMatch(/^Cedar is too strong: .* Ash is the weakest/);
});

test("two oneOfs are crossed, with draws as halves, a mix and a cycle", async () => {
  const options = ["rock", "paper", "scissors", "thumb"];
  const edges = { "paper rock": 0.2, "scissors paper": 0.4, "rock scissors": 0.6 };
  const game = defineGame({
    name: "hands",
    rules: { a: rule.oneOf("rock", { options }), b: rule.oneOf("rock", { options: options.toReversed() }) },
    outcomes: ["a", "b", "draw"],
    start({ a, b }, dice) {
      const edge = (one, other) => edges[`${one} ${other}`] ?? Number(other === "thumb");
      const end = dice.chance(edge(a, b)) ? "a" : dice.chance(edge(b, a)) ? "b" : "draw";
      return { end, step() {}, outcome: () => end };
    },
  });
  const { scores, mix, cycles, unpicked } = await matchups(game);
  expect(scores[0]).toEqual([0.5, 0.4, 0.8, 1].map((score) => expect.closeTo(score, 9)));
  // Each is picked in proportion to the edge between the other two.
  expect(Object.values(mix)).toEqual([1 / 3, 1 / 2, 1 / 6, 0].map((share) => expect.closeTo(share, 9)));
  expect(cycles).toEqual([["rock", "scissors", "paper"]]);
  expect(unpicked).toEqual({ thumb: 0 });
});

test("a change to one unit solves only the fights that read it", async () => {
  // Against Ash, and only there, the second seat shoots with Dogwood's aim.
  const game = quickDraw(AIMS, {}, (a, b, units) => (a.name === "Ash" ? units[3] : b));
  const solved = [];
  const own = inProcessRunner(game);
  const runner = { ...own, run: (job) => solved.push(job.rules.a + job.rules.b) && own.run(job) };
  await matchups(game, { runner });
  expect(solved.splice(0)).toHaveLength(12);
  await matchups(game, { runner, rules: { "Cedar.aim": 0.7 } });
  expect(solved.splice(0).sort()).toEqual(["BirchCedar", "CedarAsh", "CedarBirch", "CedarDogwood", "DogwoodCedar"]);
  const rules = { "Dogwood.aim": 0.9 };
  const fresh = quickDraw(AIMS, {}, (a, b, units) => (a.name === "Ash" ? units[3] : b));
  expect((await matchups(game, { runner, rules })).scores).toEqual((await matchups(fresh, { rules })).scores);
  expect(solved).toContain("AshBirch");
  expect(solved).not.toContain("BirchCedar");
});

test("a simulated table says so, and its margins hold the truth 19 times in 20", async () => {
  const [game, aims] = [quickDraw(AIMS), Object.values(AIMS)];
  const holds = [];
  for (let seed = 0; seed < 5000; seed += 100) {
    const found = await matchups(game, { simulate: true, games: 200, seed });
    expect(found).toMatchObject({ method: "simulation", simulated: { fights: 12, games: 200, seed } });
    for (const [row, mine] of aims.entries()) {
      const error = (at) => Math.abs(found.scores[row][at] - scoreOf(mine, aims[at]));
      holds.push(...aims.slice(0, row).map((_, at) => error(at) <= found.margins.scores[row][at]));
    }
  }
  expect(holds.filter(Boolean).length / holds.length).toBeCloseTo(0.95, 1);
});

test("a game with nothing to cross is told what it needs", async () => {
  const rules = { hero: rule.oneOf("x", { options: ["x", "y"] }), foe: rule.oneOf("p", { options: ["p", "q"] }) };
  await expect(matchups(defineGame({ ...quickDraw(AIMS), rules }))).rejects.toThrow("sweep --vary hero --vary foe");
});
