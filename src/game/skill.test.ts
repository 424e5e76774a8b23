import { describe, expect, test } from "vitest";
import { compare, defineGame, explain, odds, play, rule, simulate, sweep } from "../index.js";
import { baseOf, findStrategy } from "./skill.js";

/** Three questions of four answers each. Only "a" is right, and all must be. */
const quiz = defineGame({
  name: "quiz",
  outcomes: ["win", "lose"],
  rules: { questions: rule.integer(3) },
  start: ({ questions }) => ({
    left: questions,
    isWrong: false,
    choices: () => ["a", "b", "c", "d"],
    step({ choice }) {
      this.left--;
      this.isWrong = choice !== "a";
    },
    outcome() {
      return this.isWrong ? "lose" : this.left === 0 ? "win" : undefined;
    },
  }),
  strategies: { swot: () => "a" },
});

/** The player may take a 30% chance, or leave the rival a choice between winning and losing. */
const dare = defineGame({
  name: "dare",
  outcomes: ["win", "lose"],
  start: () => ({
    isDared: false,
    result: undefined,
    rivalChooses() {
      return this.isDared;
    },
    choices() {
      return this.isDared ? ["win", "lose"] : ["settle", "dare"];
    },
    step({ choice, dice }) {
      if (choice === "dare") this.isDared = true;
      else this.result = choice !== "settle" ? choice : dice.chance(0.3) ? "win" : "lose";
    },
    outcome() {
      return this.result;
    },
  }),
});

const winOf = ({ outcomes }) => outcomes.win.probability;

describe("a skill level", () => {
  test.each(["best", "swot"])("of %s is exact", async (name) => {
    for (const [level, right] of [
      ["80%", 0.85],
      ["0%", 0.25],
      ["12.5%", 0.34375],
    ]) {
      const report = await odds(quiz, { strategy: `${name}:${level}` });
      expect(report).toMatchObject({ method: "exact", strategy: `${name}:${level}` });
      expect(winOf(report)).toBeCloseTo(right ** 3, 12);
    }
  });

  test.each(["best", "swot", "learned"])("of %s is simulated alike", async (name) => {
    const report = await simulate(quiz, { strategy: `${name}:80%`, games: 5000, seed: 1 });
    expect(Math.abs(winOf(report) - 0.85 ** 3)).toBeLessThan(0.025);
  });

  test("passes to whoever stands in for best", async () => {
    const report = await odds(quiz, { strategy: "best:80%", maxStates: 1, games: 5000, seed: 1 });
    expect(report).toMatchObject({ standsIn: true, strategy: expect.stringMatching(/:80%$/) });
    expect(Math.abs(winOf(report) - 0.85 ** 3)).toBeLessThan(0.025);
  });

  test("is exploited by best, but is not planned for by a best that slips too", async () => {
    // At 20%, the rival slips into losing 40% of the time.
    expect(winOf(await odds(dare, { rival: "best:20%" }))).toBeCloseTo(0.4, 12);
    expect(winOf(await odds(dare, { rival: "best:80%" }))).toBeCloseTo(0.3, 12);
    expect(winOf(await odds(dare, { strategy: "best:90%", rival: "best:20%" }))).toBeCloseTo(
      0.95 * 0.3 + 0.05 * 0.4,
      12,
    );
    expect(Math.abs(winOf(await simulate(dare, { rival: "best:20%", games: 5000, seed: 1 })) - 0.4)).toBeLessThan(
      0.025,
    );
  });

  test("is bounded where the best play is", { tags: "slow" }, async () => {
    // Each step ends it with the chance 1/2, by a win 3 times in 4 if the choice was right, and else once.
    const endless = defineGame({
      name: "endless",
      outcomes: ["win", "lose"],
      start: () => ({
        turns: 0,
        result: undefined,
        choices: () => [0.75, 0.25],
        step({ choice, dice }) {
          this.turns++;
          if (dice.chance(0.5)) this.result = dice.chance(choice) ? "win" : "lose";
        },
        outcome() {
          return this.result;
        },
      }),
    });
    const report = await odds(endless, { strategy: "best:80%" });
    expect(report.method).toBe("bounded");
    expect(winOf(report)).toBeCloseTo(0.9 * 0.75 + 0.1 * 0.25, 9);
  });

  test("goes in the studies and in play", async () => {
    const { points } = await sweep(quiz, { strategy: "best:60%", vary: { questions: [1, 2] } });
    expect(points.map(winOf)).toEqual([expect.closeTo(0.7, 12), expect.closeTo(0.49, 12)]);
    const { rows } = await compare(quiz, { strategies: ["swot:60%"], after: { questions: 1 } });
    expect(winOf(rows[0].after)).toBeCloseTo(0.7, 12);
    expect((await explain(dare, { rival: "best:20%", games: 200 })).choices.dare.taken).toBe(1);
    const outcomes = [];
    for (let seed = 0; seed < 60; seed++) {
      const options = { strategy: "best:60%", rules: { questions: 1 }, seed, screen: { say() {} } };
      outcomes.push((await play(quiz, options)).games[0].outcome);
    }
    expect(Math.abs(outcomes.filter((outcome) => outcome === "win").length - 42)).toBeLessThan(11);
  });
});

test("only a final percentage is a level", () => {
  expect(["C:\\hero.json", "C:\\hero.json:80%", "a:80"].map(baseOf)).toEqual([
    "C:\\hero.json",
    "C:\\hero.json",
    "a:80",
  ]);
  expect(["Best:100%", "BEST:07,5%", "odd:5%"].map((typed) => findStrategy(typed, ["best", "odd:5%"]))).toEqual([
    "best",
    "best:7.5%",
    "odd:5%",
  ]);
  for (const typed of ["best:120%", "best:-1%"])
    expect(() => findStrategy(typed, ["best"])).toThrow(/skill level must/);
  expect(() => findStrategy("bets:80%", ["best"])).toThrow('Did you mean "best"');
});
