import { expect, test } from "vitest";
import { fairfight, fairfightJson } from "../test-runner.js";

test("2D6 + 3, typed as three words", () => {
  const { stdout } = fairfight("roll 2D6 + 3");
  // The variance of one die is 35/12.
  expect(stdout).toMatch(/^2d6\+3: mean 10, standard deviation 2\.41523, totals 5 to 15\n/);
  expect(stdout).toMatch(/\n +5 +2\.778% +100% .*\n +10 +16\.67% +58\.33% .*\n +15 +2\.778% +2\.778% /s);
});

test("--json gives every total", () => {
  const { distribution, atLeast, ...summary } = fairfightJson("roll d4-1");
  expect(summary).toEqual({ dice: "d4-1", mean: 1.5, standardDeviation: Math.sqrt(1.25), min: 0, max: 3 });
  expect(distribution).toEqual([0, 1, 2, 3].map((total) => [total, 0.25]));
  expect(atLeast).toEqual([0, 1, 2, 3].map((total) => [total, 1 - total / 4]));
});

test("exploding dice have no highest total", () => {
  expect(fairfightJson("roll d6!")).toMatchObject({ mean: expect.closeTo(4.2, 12), min: 1, max: null });
  expect(fairfightJson("roll 500d6!").min).toBe(500);
  expect(fairfight("roll 10d10!!kh5").stdout).toMatch(/totals 5 or more\n.*\n +60 to 64 +\S+ +9\.782% .*or more/s);
});

test("a wide roll fits on a screen, unless --all is given", () => {
  const lines = (words) => fairfight(words).stdout.trimEnd().split("\n");
  expect(lines("roll 100d100").length).toBeLessThan(36);
  expect(lines("roll 100d100 --all").at(-1)).toMatch(/^10,000 +1\.00e-200 +1\.00e-200$/);
  expect(lines("roll 1100d2 --all").at(-1)).toMatch(/^2,200 +<1e-300 +<1e-300$/);
});

test("a term that starts with a minus is no flag, but a misspelt flag is one", () => {
  expect(fairfightJson("roll d20 -1d4")).toMatchObject({ dice: "d20-1d4", mean: expect.closeTo(8, 12) });
  expect(fairfightJson("roll -d4 --all +3")).toMatchObject({ min: -1, max: 2 });
  expect(fairfight("roll d6 --jsn")).toMatchObject({ status: 2, stderr: expect.stringContaining("'--jsn'") });
});

test("1000d1000 is worked out", () => {
  // The variance of one die is (1000² - 1) / 12.
  expect(fairfight("roll 1000d1000").stdout).toMatch(/mean 500,500, standard deviation 9,128\.70,/);
});

test("a roll with too many totals to work out is no answer", () => {
  expect(fairfight("roll 100000d1000000")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("100000d1000000"),
  });
});
