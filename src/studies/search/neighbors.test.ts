import { expect, test } from "vitest";
import { rule } from "../../rules/rule.js";
import { Parameter } from "./parameter.js";
import { search } from "./search.js";

test("a search among neighbors finds a solution that lies beside the descents' end, where no slope leads", async () => {
  const parameters = ["x", "y"].map(
    (name) => new Parameter({ name, declared: rule.integer(20, { min: 1, max: 60 }) }, 20),
  );
  const measure = async ([x, y]) => {
    const value = x === 21 && y === 22 ? 0.5 : 0.6 + (Math.abs(x - 20.1) + 1.13 * Math.abs(y - 20.2)) / 300;
    return { estimates: [{ value, low: value, high: value }], isFinal: true };
  };
  const space = { parameters, targets: [{ low: 0.45, high: 0.55, isChance: true }], measure };
  const limits = { solutions: 1, grid: 5, points: 40 };
  expect((await search(space, limits)).solutions).toEqual([]);
  let rounds = 0;
  const { solutions } = await search(space, { ...limits, mayTryNeighbors: () => rounds++ < 50 });
  expect(solutions.map(({ point }) => point)).toEqual([[21, 22]]);
});
