import { expect, test } from "vitest";
import { odds } from "../../evaluate/odds.js";
import { balance } from "../balance.js";
import { quickDraw, scoreOf } from "./test-games.js";

const AIMS = { Ash: 0.2, Birch: 0.5, Cedar: 0.8, Dogwood: 0.45 };
const aimsIn = ({ rules }) => Object.keys(AIMS).map((name) => rules[`${name}.aim`]);
const scoresOf = (aims) => aims.map((mine, at) => aims.toSpliced(at, 1).map((theirs) => scoreOf(mine, theirs)));
const averagesOf = (aims) => scoresOf(aims).map((row) => row.reduce((a, b) => a + b) / row.length);
const farthest = (scores) => Math.max(...scores.map((score) => Math.abs(score - 0.5)));

test("a game's own target brings every average into range, with round changes", async () => {
  const game = quickDraw(AIMS, { targets: { averages: "45%..55%" } });
  const { solutions, before } = await balance(game, { vary: ["*.aim"] });
  const aims = aimsIn(solutions[0]);
  expect(farthest(averagesOf(aims))).toBeLessThanOrEqual(0.05 + 1e-9);
  expect(aims.map((aim) => Number(aim.toFixed(2)))).toEqual(aims);
  expect(aims.slice(1).filter((aim) => aim === 0.5 || aim === 0.45).length).toBeGreaterThanOrEqual(2);
  expect(Object.values(solutions[0].matchups.averages)).toEqual(averagesOf(aims).map((one) => expect.closeTo(one, 9)));
  expect(before.averages.Ash).toBeCloseTo(averagesOf(Object.values(AIMS))[0], 9);
  expect((await odds(game)).targets).toEqual([]);
});

test.each([{}, { simulate: true, games: 4000, seed: 1 }])("and every matchup, with %j", async (options) => {
  const { solutions } = await balance(quickDraw(AIMS), {
    targets: { matchups: "45%..55%" },
    vary: ["*.aim"],
    ...options,
  });
  expect(farthest(scoresOf(aimsIn(solutions[0])).flat())).toBeLessThanOrEqual(0.05 + 1e-9);
});

test("a target for the seated pair holds beside one for the table", async () => {
  const { solutions } = await balance(quickDraw(AIMS), {
    targets: { averages: "45%..55%", steps: "..1.2" },
    vary: ["*.aim"],
  });
  const aims = aimsIn(solutions[0]);
  expect(farthest(averagesOf(aims))).toBeLessThanOrEqual(0.05 + 1e-9);
  expect(1 / (1 - (1 - aims[0]) ** 2)).toBeLessThanOrEqual(1.2 + 1e-9);
});

test("where no solution exists, it gives the closest", async () => {
  const vary = { "Ash.aim": "10%..30%", "Cedar.aim": "70%..90%" };
  const { solutions, closest } = await balance(quickDraw(AIMS), { targets: { averages: "45%..55%" }, vary });
  expect(solutions).toEqual([]);
  expect(aimsIn(closest)).toEqual([0.3, 0.5, 0.7, 0.45]);
});

test("a chance in a sheet is never set to a third", async () => {
  const game = quickDraw({ Ash: 0.9, Birch: 1 / 3 });
  const { closest } = await balance(game, { targets: { matchups: "49.5%..50.5%" }, vary: ["Ash.aim"] });
  expect(closest.rules["Ash.aim"]).toBeOneOf([0.33, 0.335]);
});
