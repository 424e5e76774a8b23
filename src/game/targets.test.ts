import { expect, test } from "vitest";
import { describeTarget } from "../format/targets.js";
import { splitNamedTarget } from "./target-text.js";
import { parseTarget, sideOf } from "./targets.js";

const win = (typed) => parseTarget({ name: "win", kind: "outcome" }, typed);
const gold = (typed) => parseTarget({ name: "gold", kind: "measure" }, typed);

test.each([
  ...["45-55%", "45%-55%", "45 – 55 %", "45—55%", "45..55%", "0.45-0.55", "0,45 - 0,55", "４５－５５％"],
  ...["45% to 55%", "45 to 55%", "From 45% TO 55%", "between 45 and 55%", "9/20-11/20", "45\u00a0%−55\u00a0%"],
  { low: 45, high: "55%" },
])("%j is a range of chances", (typed) => {
  expect(win(typed)).toMatchObject({ low: 0.45, high: 0.55 });
});

test.each([
  [">90%", "win over 90%"],
  ["more than 90%", "win over 90%"],
  ["≥ 90 %", "win at least 90%"],
  [">=0.9", "win at least 90%"],
  ["90%+", "win at least 90%"],
  ["90% or more", "win at least 90%"],
  ["<1/10", "win under 10%"],
  ["at most 10%", "win at most 10%"],
  ["50% ± 5%", "win = 50% ± 5%"],
  ["50+/-5%", "win = 50% ± 5%"],
  ["0.5-2%", "win from 0.5% to 2%"],
  ["0-5%", "win from 0% to 5%"],
  ["0.4..55%", "win from 40% to 55%"],
  ["1e-3", "win = 0.1% ± 1%"],
])("%s is %s", (typed, meaning) => {
  expect(describeTarget(win(typed))).toBe(meaning);
});

test.each([
  ["-5", "gold = -5 ± 0.05"],
  ["-5--2", "gold from -5 to -2"],
  ["-5 - 5", "gold from -5 to 5"],
  ["1e-3-2e-3", "gold from 0.001 to 0.002"],
  ["> -1", "gold over -1"],
  ["10 ± 20%", "gold = 10 ± 2"],
  ["10+-3", "gold = 10 ± 3"],
])("%s is %s", (typed, meaning) => {
  expect(describeTarget(gold(typed))).toBe(meaning);
});

test.each([
  ["45-55", "Did you mean 45%?"],
  [">90", "Did you mean 90%?"],
  ["55%-45%", "runs backward"],
  ["0.1-20%", "could start at 0.1% or at 10%"],
  ["45%-50%-55%", "must be a number"],
  [">", "must be a number"],
])("%s is refused", (typed, message) => {
  expect(() => win(typed)).toThrow(message);
});

test("the end of > and < is itself outside", () => {
  const sides = [">0", ">=0", "<0", "<=0"].map((typed) => [-1e-30, 0, 1e-30].map((one) => sideOf(gold(typed), one)));
  expect(sides.map(String)).toEqual(["-1,-1,0", "-1,0,0", "0,1,1", "0,0,1"]);
  expect(sideOf(win(">30%"), 0.1 + 0.2)).toBe(-1);
});

test.each([
  ["win=45-55%", "win", "45-55%"],
  ["win>90%", "win", ">90%"],
  ["win = >=90%", "win", ">=90%"],
  ["win ≤ 9%", "win", "≤ 9%"],
  ["steps>=8=..10%", "steps>=8", "..10%"],
  ["steps>8=<10%", "steps>8", "<10%"],
  ["pattern=3-2=10-20%", "pattern=3-2", "10-20%"],
])("%s names its figure", (typed, ...parts) => {
  expect(splitNamedTarget(typed)).toEqual(parts);
});
