import { expect, test, vi } from "vitest";
import { faultOf, gameSource, loaded } from "../../checks/test-games.js";
import * as library from "../../index.js";

vi.mock("../../base/limits.js", async (original) => ({
  LIMITS: { ...(await original()).LIMITS, laps: 1e5, loopWork: 1e6 },
}));

// A lap costs 1 and its work. So laps of 1,000 pass a million at the 1,000th, and laps of n at about √2,000,000.
test.each([
  ["a loop", "for (let i = 0; i < 1000; i++);", 1000],
  ["callbacks", "LIST.forEach((item) => item);", 1000],
  ["a function that calls another", "outer();", 1000],
  ["recursion", "down(1000);", 1000],
  ["a search of a list that grows", "list.push(1); list.includes(0);", 1414],
  ["a slice of one", "list.push(1); list.slice();", 1414],
  ["a spread of one", "list = [...list, 1];", 1414],
])("an endless loop is stopped by its work, where each lap has %s", async (_, lap, laps) => {
  const top = `const LIST = Array(1000).fill(0), down = (n) => n && down(n - 1);
    function outer() { inner(); } function inner() { for (const item of LIST); }`;
  const fight = `outcome() {}, step() { let list = [];\n while (true) { ${lap} } // here\n },`;
  const { message, isAtMark } = await faultOf(async () =>
    library.odds(await loaded(library, gameSource({ top, fight }))),
  );
  expect(isAtMark).toBe(true);
  expect(Math.abs(/round ([\d,]+)/.exec(message)[1].replace(",", "") - laps)).toBeLessThan(5);
});

test("each run of a loop has its own allowance", async () => {
  const top = "for (let run = 0; run < 20; run++) for (let left = 9e4; left > 0; left -= 1);";
  const fight = 'step() {}, outcome: () => "win",';
  expect((await library.odds(await loaded(library, gameSource({ top, fight })))).outcomes.win.probability).toBe(1);
});
