import { expect, test } from "vitest";
import { fairfight, fairfightJson, scratchFolder } from "../cli/test-runner.js";

/** Two doors, of which a sign shows the good one. Reading it wins 90%; any fixed door, 50%. */
const doors = ({ strategies = "{}", state = "", result = "this.result" } = {}) => ({
  "doors.js": `
    import { defineGame } from "fairfight";
    export default defineGame({ name: "doors", outcomes: ["win", "lose"], faceUp: true, strategies: ${strategies}, start(_, dice) {
      ${state}
      return {
        sign: dice.pick(["left", "right"]),
        result: undefined,
        choices: () => ["left", "right"],
        step({ dice, choice }) { ${result} = dice.chance(choice === this.sign ? 0.9 : 0.1) ? "win" : "lose"; },
        outcome() { return ${result}; },
      };
    } });`,
});
const HIDDEN = { state: "let result;", result: "result" };
const ODDS = "odds doors.js --max-states 1 --games 4000 --seed 1";

test("learned stands in where it beats the game's own strategies, and a seed repeats it on any threads", () => {
  const cwd = scratchFolder(doors({ strategies: '{ lefty: () => "left" }' }));
  const report = fairfightJson(`${ODDS} --threads 1`, { cwd });
  expect(report).toMatchObject({ strategy: "learned", standsIn: true, method: "simulation" });
  expect(report.outcomes.win.probability).toBeCloseTo(0.9, 1);
  expect(report.notices.at(-1)).toMatch(/"learned", the strongest of lefty, learned\. The best play may do better/);
  expect(fairfightJson(`${ODDS} --threads 2`, { cwd })).toEqual(report);
});

test("a game that can't be learned says so, and falls to its own strongest strategy, or else to random", () => {
  const strategies = '{ lefty: () => "left", reader: (fight) => fight.sign }';
  const named = fairfightJson(ODDS, { cwd: scratchFolder(doors({ ...HIDDEN, strategies })) });
  expect(named.strategy).toBe("reader");
  expect(named.notices).toContainEqual(expect.stringContaining("can't be learned"));
  const cwd = scratchFolder(doors(HIDDEN));
  expect(fairfightJson(ODDS, { cwd }).strategy).toBe("random");
  const { stderr } = fairfight("play doors.js --strategy best --hints --no-log --max-states 1", { cwd });
  expect(stderr).toMatch(/there are no hints.*follows the strategy "random"/s);
});

test("a game's own strategy keeps the name learned", () => {
  const cwd = scratchFolder(doors({ strategies: '{ learned: () => "left" }' }));
  const { method, outcomes } = fairfightJson("odds doors.js --strategy learned", { cwd });
  expect([method, outcomes.win.probability]).toEqual(["exact", expect.closeTo(0.5, 12)]);
});

test("learned is never exact, unless there is nothing to learn", () => {
  const { status, stderr } = fairfight("odds doors.js --strategy learned --exact", { cwd: scratchFolder(doors()) });
  expect([status, stderr]).toEqual([1, expect.stringContaining("can only be simulated")]);
  expect(fairfightJson("odds barrel --strategy learned").method).toBe("exact");
});
