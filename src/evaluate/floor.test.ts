// @module-tag slow
import { describe, expect, test } from "vitest";
import { reportText } from "../cli/report-text.js";
import { describeSolutions } from "../format/balance.js";
import { describeFloor } from "../format/floor.js";
import { balance, defineGame, odds, rule } from "../index.js";
import { doubtsAbout } from "./lessons.js";

/** The safe path wins 30% and the other 90%. The game's own "learned", which keeps safe, is the only stand-in. */
const paths = (more = {}, fight = {}) =>
  defineGame({
    name: "paths",
    outcomes: ["win", "lose"],
    faceUp: true,
    rules: { safety: rule.chance(0.3) },
    strategies: { learned: () => "safe" },
    start: ({ safety }) => ({
      walked: 0,
      result: undefined,
      choices() {
        return this.walked === 0 ? ["safe", "bold"] : [];
      },
      step({ dice, choice }) {
        if (choice === "bold") this.walked = 100;
        if (++this.walked === 3 || this.walked === 150)
          this.result = dice.chance(this.walked === 3 ? safety : 0.9) ? "win" : "lose";
      },
      outcome() {
        return this.result;
      },
      ...fight,
    }),
    ...more,
  });
const TOO_LARGE = { maxStates: 10, seed: 1 };

describe("a stand-in's figure", () => {
  test("leads the report as a floor", async () => {
    const report = await odds(paths(), { ...TOO_LARGE, rules: { safety: 0.0093 } });
    expect(report.floor).toEqual({ maximize: "win" });
    expect(reportText(paths(), report)).toMatch(/^\S*Best play wins at least 0\.9%\./);
  });

  test("is a ceiling where the goal is to be low", async () => {
    const report = await odds(paths(), { ...TOO_LARGE, rules: { safety: 0.305 }, minimize: "lose" });
    expect(describeFloor(report)).toBe("With best play, the chance of lose is at most 70%.");
  });

  test.each([
    [{ win: "50%..60%" }, "unclear"],
    [{ lose: "..20%" }, "unclear"],
    [{ win: "..20%" }, "high"],
    [{ lose: "80%.." }, "low"],
    [{ win: "20%.." }, "met"],
  ])("judges %j as %s", async (targets, verdict) => {
    const report = await odds(paths({ targets }), TOO_LARGE);
    expect(report.targets[0].verdict).toBe(verdict);
    expect(/Target not settled/.test(reportText(paths(), report))).toBe(verdict === "unclear");
  });

  test("is no floor against a rival who has a stand-in too, or with slips", async () => {
    const opposed = paths({}, { rivalChoices: () => ["safe", "bold"] });
    expect(await odds(opposed, TOO_LARGE)).not.toHaveProperty("floor");
    expect(await odds(opposed, { ...TOO_LARGE, rival: "learned" })).toHaveProperty("floor");
    expect(await odds(paths(), { ...TOO_LARGE, strategy: "best:80%" })).not.toHaveProperty("floor");
  });

  test("doesn't let a search call a target out of reach", async () => {
    const search = (win) => balance(paths(), { ...TOO_LARGE, targets: { win }, vary: { safety: [0.2, 0.3] } });
    expect(describeSolutions(await search("90%"))).toMatch(/^Not settled/);
    expect(describeSolutions(await search("5%"))).toMatch(/^No solution/);
  });
});

describe("the learned player's doubts", () => {
  test("it says that it never won", async () => {
    const game = paths({ strategies: {} }, { choices: () => ["safe", "slow"] });
    const report = await odds(game, { maxStates: 1, seed: 1, games: 500, rules: { safety: 1e-7 } });
    expect(report.notices).toContainEqual(expect.stringContaining('never won: none of its 500 games ended in "win"'));
    expect(describeFloor(report)).toBe("The best play's odds are unknown.");
  });

  const doubts = (runs, isImproving) => {
    const critics = [{ seats: [0, 1], goal: { maximize: "win" }, network: { isBounded: true, span: 1 } }];
    const lesson = { learned: { critics, trial: { isImproving } }, runs: runs.map((mean) => ({ mean, error: 0.01 })) };
    return doubtsAbout({ game: paths(), budget: {} }, lesson, {}).map(({ message }) => message);
  };

  test("it says by how much its runs disagreed, beyond their luck, and that it was still improving", () => {
    expect(doubts([0.51, 0.78], false)).toEqual([expect.stringContaining("win came to 78% and 51%")]);
    expect(doubts([0.77, 0.78], true)).toEqual([expect.stringContaining("still improving")]);
  });
});

/** North leads a card. A 1 draws; a 2 wins unless West matches South; a 3 wins unless South matches it. */
const cards = defineGame({
  name: "cards",
  outcomes: ["north", "south", "west", "draw"],
  faceUp: true,
  start: () => ({
    played: [],
    toMove() {
      return ["north", "south", "west"][this.played.length];
    },
    choices: () => [1, 2, 3],
    step({ choice }) {
      this.played.push(choice);
    },
    outcome() {
      const [north, south, west] = this.played;
      if (west === undefined) return undefined;
      if (north === 1) return "draw";
      if (north === 2) return west === south ? "west" : "north";
      return south === 3 ? "south" : "north";
    },
  }),
});

test("learned stands in for several seats, each of which plays for itself", async () => {
  // West would beat a 2, and South a 3, so North settles for its third of a draw.
  const report = await odds(cards, { maxStates: 1, seed: 1, games: 100 });
  expect(report).toMatchObject({ standsIn: true, strategies: { north: "learned", south: "learned", west: "learned" } });
  expect([report.outcomes.draw.probability, report.floor]).toEqual([1, undefined]);
});

test("one seat's stand-in gives a floor against fixed seats", async () => {
  // Either 2 or 3 gets past a random seat two times in three.
  const options = { maxStates: 1, seed: 1, games: 2000, strategy: "random", strategies: { north: "best" } };
  const { floor, outcomes } = await odds(cards, options);
  expect(floor).toEqual({ maximize: { north: 1, draw: 1 / 3 } });
  expect(outcomes.north.probability).toBeCloseTo(2 / 3, 1);
});
