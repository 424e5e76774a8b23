import { expect, test } from "vitest";
import { estimateOf } from "./quantity.js";
import { nameOf, parseQuantity } from "./quantity-name.js";

test.each([
  ["steps.over8", ["steps>8", "steps > 8", "steps over 8", "P(steps>8)", "steps:over:8", "steps more than 8"]],
  ["steps.atLeast8", ["steps>=8", "steps≥8", "steps at least 8", "steps.atleast8"]],
  ["gold won.under-2.5", ["gold won < -2.5"]],
  ["steps.atMost3", ["steps<=3", "steps within 3", "steps.at-most3"]],
  ["steps.p90", ["p90(steps)", "steps p90", "steps:P90", "90th percentile of steps", "steps.90th"]],
  ["steps.median", ["median steps", "median(steps)", "steps.p50"]],
  ["laps.perStep", ["laps per step", "laps/step"]],
])("%s can be spelt %j", (name, spellings) => {
  for (const typed of [name, ...spellings]) expect(nameOf(parseQuantity(typed))).toBe(name);
});

test.each(["steps", "turnover8", "p90", "median", "hp90", "game over"])("%s is a plain name", (name) => {
  expect(parseQuantity(name)).toBeUndefined();
});

const d4 = [1, 2, 3, 4].map((face) => [face, 0.25]);
const reportOf = (roll, more = {}) => ({ method: "exact", outcomes: {}, endless: 0, measures: { roll }, ...more });
const valuesIn = (report, names) => names.map((name) => estimateOf(report, `roll.${name}`).value);

test("tails and percentiles are read from the distribution", () => {
  const report = reportOf({ mean: 2.5, distribution: d4 });
  expect(valuesIn(report, ["over3", "atLeast3", "under1", "atMost1"])).toEqual([0.25, 0.5, 0, 0.25]);
  expect(valuesIn(report, ["p25", "p26", "median", "p99"])).toEqual([1, 2, 2, 4]);
});

test("a fight that never ends is longer than any other", () => {
  const report = reportOf({ mean: null, distribution: d4.slice(0, 3) }, { endless: 0.25 });
  expect(valuesIn(report, ["over2", "p75", "p90"])).toEqual([0.5, 3, Number.POSITIVE_INFINITY]);
});

test("what a bounded report leaves out, or a simulation's luck, widens the range", () => {
  const bounded = reportOf({ mean: 2, distribution: d4.slice(0, 3) }, { method: "bounded" });
  expect(estimateOf(bounded, "roll.over2")).toMatchObject({ low: 0.25, high: 0.5 });
  const simulated = reportOf({ mean: 2.5, distribution: d4 }, { method: "simulation", games: 100 });
  // The Wilson interval for 50 of 100.
  expect(estimateOf(simulated, "roll.over2")).toMatchObject({
    low: expect.closeTo(0.4038, 4),
    high: expect.closeTo(0.5962, 4),
  });
  expect(estimateOf(simulated, "roll.median")).toEqual({ value: 2, low: 2, high: 3 });
});
