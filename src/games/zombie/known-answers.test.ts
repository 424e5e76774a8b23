// Full-size games, of millions of states each. The figures come from a recursion derived for this one game.
import { odds, simulate } from "fairfight";
import { zombie } from "fairfight/games";
import { expect, test } from "vitest";

const solve = (rules) => odds(zombie, { exact: true, rules });

test.each([
  [{}, 8.790567248382e-77],
  [{ people: 8 }, 6.021136532786e-79],
])("the classic game with %o is all but lost", async (rules, win) => {
  const report = await solve(rules);
  expect(report.method).toBe("exact");
  expect(report.outcomes.win.probability / win).toBeCloseTo(1, 9);
});

test("the siege is about even", async () => {
  const report = await solve({ people: 8, gunHit: 0.8, gunMissDeath: 0.05 });
  expect(report.outcomes.win.probability).toBeCloseTo(0.49427569030429, 11);
  expect(report.measures.survivors.mean).toBeCloseTo(1.02763951, 8);
  expect(report.states).toBeLessThan(3_000_000);
});

// When nobody dies, everybody eats, and the food runs out.
test.each([
  [0.95, 0.15424],
  [0.97, 0.640032],
  [0.99, 0.64864],
  [1, 0.083209],
])("a gunHit of %d wins %d", async (gunHit, win) => {
  expect((await solve({ gunHit })).outcomes.win.probability).toBeCloseTo(win, 5);
});

test("the campaign's best play is exact, and wins as often when it is played", async () => {
  const solved = await odds(zombie, { preset: "campaign", exact: true });
  expect([solved.method, solved.restsOn]).toEqual(["exact", ["key"]]);
  const { low, high } = (await simulate(zombie, { preset: "campaign", games: 20_000, seed: 1 })).outcomes.win;
  expect(solved.outcomes.win.probability).toBeGreaterThan(low);
  expect(solved.outcomes.win.probability).toBeLessThan(high);
});
