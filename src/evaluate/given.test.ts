import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { namedFigure } from "../format/figure.js";
import { rule } from "../rules/rule.js";
import { balance } from "../studies/balance.js";
import { compare } from "../studies/compare.js";
import { sweep } from "../studies/sweep.js";
import { odds, simulate } from "./odds.js";
import { estimateOf } from "./quantity.js";
import { expectRelative, gameOf } from "./test-games.js";

/** Tosses until heads, which wins. Each tails pays 3 or loses. */
const walk = () =>
  gameOf(
    (rules) => ({
      end: undefined,
      step({ dice, tally }) {
        if (dice.chance(rules.heads)) this.end = "win";
        else if (dice.chance(0.5)) tally("gold", 3);
        else this.end = "lose";
      },
      outcome() {
        return this.end;
      },
      measures() {
        return this.end === "win" ? { isWon: true, prize: 10, how: "heads" } : { isWon: false, how: "stumble" };
      },
    }),
    { rules: { heads: rule.chance(0.5) } },
  );

/** Two dice, in one step. */
const pair = gameOf(() => ({
  faces: undefined,
  step({ dice, tally }) {
    this.faces = [dice.between(1, 6), dice.between(1, 6)];
    tally("pips", this.faces[0] + this.faces[1]);
  },
  outcome() {
    return this.faces && (this.faces[0] + this.faces[1] >= 11 ? "win" : "lose");
  },
  measures() {
    const [a, b] = this.faces;
    return { kind: a === b ? "double" : a + b === 7 ? "3-4" : "", first: a, ...(a === b && { face: a }) };
  },
}));

describe("a condition", () => {
  test("craps takes 9858/3355 rolls when it is won", async () => {
    const craps = gameOf(() => ({
      point: 0,
      end: undefined,
      step({ dice, tally }) {
        const total = dice.roll("2d6");
        tally("throws");
        if (this.point > 0) this.end = total === this.point ? "win" : total === 7 ? "lose" : undefined;
        else if ([2, 3, 7, 11, 12].includes(total)) this.end = [7, 11].includes(total) ? "win" : "lose";
        else this.point = total;
      },
      outcome() {
        return this.end;
      },
    }));
    const { method, given, outcomes, measures } = await odds(craps, { given: "win", show: "throws" });
    expect([method, given.name, outcomes.win.probability, outcomes.lose.high]).toEqual(["exact", "win", 1, 0]);
    expectRelative(given.probability, 244 / 495);
    expectRelative(measures.throws.mean, 9858 / 3355);
    expectRelative(measures.throws.distribution[0][1], 8 / 36 / (244 / 495));
  });

  test("a tally follows the paths that lead to the outcome, where they all end alike", async () => {
    const { measures } = await odds(pair, { given: "win", show: "pips" });
    expectRelative(measures.pips.mean, 34 / 3);
    expect(measures.pips.distribution.map(([pips]) => pips)).toEqual([11, 12]);
  });

  test("the means given each outcome add up to the whole mean", () =>
    fc.assert(
      fc.asyncProperty(
        fc.array(fc.tuple(fc.nat(5), fc.nat(5), fc.integer({ min: -3, max: 3 })), { minLength: 4, maxLength: 4 }),
        async (board) => {
          const game = gameOf(() => ({
            at: 0,
            step({ dice, tally }) {
              const [left, right, toll] = board[this.at];
              const face = dice.between(1, 7);
              tally("toll", toll * face);
              this.at = [left, left, left, right, right, 4, 5][face - 1];
            },
            outcome() {
              return ["win", "lose"][this.at - 4];
            },
          }));
          const parts = await Promise.all(["win", "lose"].map((given) => odds(game, { given })));
          const whole = await odds(game);
          for (const name of ["steps", "toll"]) {
            const sum = parts.reduce((all, { given, measures }) => all + given.probability * measures[name].mean, 0);
            expect(sum).toBeCloseTo(whole.measures[name].mean, 9);
          }
        },
      ),
      { seed: 1, numRuns: 15 },
    ));

  test.each([
    ["kind=double", 1 / 6, 1 / 6],
    ["kind=3-4", 1 / 6, 0],
    ["first >= 5", 1 / 3, 3 / 12],
    ["face=6", 1 / 36, 1],
  ])("%s picks fights by a measure", async (given, chance, win) => {
    const report = await odds(pair, { given });
    expectRelative(report.given.probability, chance);
    expectRelative(report.outcomes.win.probability, win);
  });

  test("nobody plays otherwise for it", async () => {
    // Best play takes the long way, which wins more. The short way would lose sooner.
    const game = gameOf(() => ({
      left: 2,
      end: undefined,
      choices() {
        return this.left === 2 ? ["long", "short"] : [];
      },
      step({ dice, choice }) {
        if (choice === "short" || --this.left === 0) this.end = dice.chance(choice ? 0.1 : 0.6) ? "win" : "lose";
      },
      outcome() {
        return this.end;
      },
    }));
    for (const find of [odds, simulate]) {
      const { given, measures } = await find(game, { given: "lose", games: 2000, seed: 1 });
      expect(given.low <= 0.4 + 1e-12 && given.high >= 0.4 - 1e-12).toBe(true);
      expect(measures.steps.mean).toBe(2);
    }
  });

  test("with a view, it is of the play that the secret allows", async () => {
    // Monty Hall: a player who switches loses only where the first pick was right.
    const doors = gameOf((_, dice) => ({
      prize: dice.between(1, 3),
      end: undefined,
      view: () => null,
      choices: () => ["stay", "switch"],
      step({ choice, tally }) {
        tally("door", this.prize);
        this.end = (choice === "stay") === (this.prize === 1) ? "win" : "lose";
      },
      outcome() {
        return this.end;
      },
    }));
    const { method, given, measures } = await odds(doors, { given: "win" });
    expect(method).toBe("exact");
    expectRelative(given.probability, 2 / 3);
    expectRelative(measures.door.mean, 2.5);
  });

  test("fights that never end are left out", async () => {
    const game = gameOf(() => ({
      at: 0,
      step({ dice }) {
        if (this.at === 0) this.at = dice.between(1, 4) - 1;
      },
      outcome() {
        return [undefined, undefined, "win", "lose"][this.at];
      },
    }));
    const { endless, measures, tracked } = await odds(game, { given: "win", track: "at", seed: 1 });
    expect(endless).toBe(0);
    expectRelative(measures.steps.mean, 4 / 3);
    // As many are won as stall, and those must not use up the sample's steps.
    expect(tracked.games).toBeGreaterThan(100);
  });

  test("bounds hold, where the fight has no last position", async () => {
    const game = gameOf(() => ({
      round: 0,
      end: undefined,
      step({ dice }) {
        this.round++;
        if (dice.chance(0.5)) this.end = this.round % 2 === 0 ? "win" : "lose";
      },
      outcome() {
        return this.end;
      },
    }));
    const { method, given, measures } = await odds(game, { given: "win", maxStates: 20, exact: true });
    expect(method).toBe("bounded");
    expect(given.low <= 1 / 3 && given.high >= 1 / 3).toBe(true);
    expect(measures.steps.low).toBeLessThanOrEqual(8 / 3);
    expect(measures.steps.low).toBeGreaterThan(2.66);
  });

  test("a simulation's ranges are those of the games that met it", async () => {
    const options = { games: 3600, seed: 1 };
    const [whole, part] = [await simulate(pair, options), await simulate(pair, { ...options, given: "kind=double" })];
    expect(part.given.games).toBe(Math.round(3600 * estimateOf(whole, "kind=double").value));
    const { low, high } = part.outcomes.win;
    expect(low < 1 / 6 && high > 1 / 6).toBe(true);
    expect(high - low).toBeCloseTo(2 * 1.96 * Math.sqrt(5 / 36 / 600), 2);
  });

  test("one that never happens, or can't be one, is refused", async () => {
    const rules = { heads: 0 };
    await expect(odds(walk(), { rules, given: "win" })).rejects.toThrow('never ends in "win"');
    await expect(simulate(walk(), { rules, given: "isWon", games: 50 })).rejects.toThrow("None of the 50");
    await expect(odds(pair, { given: "kind=triple" })).rejects.toThrow('"double"');
    await expect(odds(pair, { given: "first" })).rejects.toThrow("first is a number");
    await expect(odds(pair, { given: "pips>3" })).rejects.toThrow("measures()");
    await expect(odds(pair, { given: "wni" })).rejects.toThrow('Did you mean "win"?');
  });

  test("a sweep charts the length of the fights, and skips a point with none", async () => {
    const { show, points, skipped } = await sweep(walk(), { vary: { heads: [0, 0.5] }, given: "win" });
    expect([show, skipped.length]).toEqual(["steps", 1]);
    expectRelative(points[0].measures.gold.mean, 1);
  });
});

describe("a measure", () => {
  test("that is a text has a distribution and no mean, and each chance has a name", async () => {
    const report = await odds({ ...pair, targets: { "kind=3-4": "15%..20%", kind: 1 } });
    expect(report.measures.kind).toEqual({
      isText: true,
      distribution: [
        ["", expect.closeTo(4 / 6, 12)],
        ...["3-4", "double"].map(() => [expect.any(String), expect.closeTo(1 / 6, 12)]),
      ],
    });
    expect(report.targets.map(({ verdict }) => verdict)).toEqual(["met", "unknown"]);
    await expect(sweep(walk(), { vary: ["heads"], show: "how" })).rejects.toThrow("how is a text");
    await expect(odds(pair, { maximize: "kind" })).rejects.toThrow("goal");
  });

  test.each([odds, simulate])("can't be a text in only some fights", async (find) => {
    const game = gameOf((_, dice) => ({
      face: dice.between(1, 2),
      step() {},
      outcome: () => "win",
      measures() {
        return { mark: this.face === 1 ? "one" : 2 };
      },
    }));
    await expect(find(game, { games: 100, seed: 1 })).rejects.toThrow("a text in some fights");
  });

  test("that only some fights report has their share, and its percentiles are of those", async () => {
    const report = await odds(pair, { show: "face" });
    expectRelative(report.measures.face.share, 1 / 6);
    expectRelative(report.measures.face.mean, 3.5);
    expect(estimateOf(report, "face.median").value).toBe(3);
    expect(report.measures.first.share).toBeUndefined();
    expect((await simulate(pair, { games: 3600, seed: 1 })).measures.face.share).toBeCloseTo(1 / 6, 1);
  });

  test("that no fight reports says so, and is not taken for 0", async () => {
    const lost = [
      await odds(walk(), { given: "lose" }),
      await simulate(walk(), { given: "lose", games: 100, seed: 1 }),
    ];
    const { points } = await sweep(walk(), { vary: { heads: [0, 0.5] }, show: "prize" });
    const { rows } = await compare(walk(), { after: { heads: 0 } });
    for (const report of [...lost, points[0], rows[0].after])
      expect(namedFigure(report, "prize").text).toBe("not reported");
    expect(rows[0].change.prize.value).toBeNull();
    expectRelative(rows[0].change["how=heads"].value, -2 / 3);
  });

  test("that no fight reports meets no target, and is still shown when asked for", async () => {
    // Were a prize that is never reported worth 0, no heads at all would meet this.
    const { solutions } = await balance(walk(), { targets: { prize: "..1" }, vary: { heads: [0, 0.5] } });
    expect(solutions).toEqual([]);
    const fork = gameOf(
      () => ({
        end: undefined,
        choices: () => ["win", "lose"],
        step({ choice }) {
          this.end = choice;
        },
        outcome() {
          return this.end;
        },
        measures() {
          return this.end === "lose" ? { debt: 1 } : {};
        },
      }),
      { strategies: { keen: () => "win" } },
    );
    for (const options of [{}, { strategy: "keen", show: "debt" }])
      expect((await odds(fork, options)).measures.debt).toEqual({ mean: null, share: 0 });
  });

  test("has a tail of 100% only if that is certain", async () => {
    const report = await odds(walk(), { show: ["steps", "gold"] });
    const texts = ["steps.over0", "gold.atLeast0", "steps.under1000"].map((name) => namedFigure(report, name).text);
    expect(texts).toEqual(["100%", "100%", ">99.9999%"]);
  });
});

describe("a track", () => {
  /** Climbs by 0 or 2 at each step, and stops for good with a chance of a half. */
  const climb = gameOf(() => ({
    hero: { height: 0 },
    end: undefined,
    get isHigh() {
      return this.hero.height > 0;
    },
    choices: () => ["rest", "climb"],
    step({ dice, choice, tally }) {
      if (choice === "climb" && dice.chance(0.5)) this.hero.height = Math.min(20, this.hero.height + 2);
      tally("meals", 3);
      if (dice.chance(0.5)) this.end = this.isHigh ? "win" : "lose";
    },
    outcome() {
      return this.end;
    },
  }));
  const options = { games: 8000, seed: 1 };

  test("follows a field, a getter or a tally under the best play, among the fights still going", async () => {
    const { method, tracks } = await odds(climb, { ...options, track: ["height", "isHigh", "meals"] });
    expect(method).toBe("exact");
    expect(tracks.height[0]).toEqual({ step: 0, going: 1, mean: 0, low: 0, high: 0 });
    expect(tracks.height[1]).toEqual({
      step: 1,
      going: expect.closeTo(0.5, 1),
      mean: expect.closeTo(1, 1),
      low: 0,
      high: 2,
    });
    expect(tracks.isHigh[2].mean).toBeCloseTo(0.75, 1);
    expect(tracks.meals[2].mean).toBe(6);
  });

  test("keeps to the condition", async () => {
    const { tracks } = await odds(climb, { ...options, track: "height", given: "lose" });
    expect(tracks.height.map(({ mean }) => mean).filter((mean) => mean !== 0)).toEqual([]);
    // A fight is lost at its first step with a chance of 1/4, and lost at all with 1/3.
    expect(tracks.height[1].going).toBeCloseTo(1 / 4, 1);
  });

  test("changes no other figure, and is of the same games", async () => {
    const { tracks, tracked, ...rest } = await simulate(climb, { ...options, track: "height" });
    expect(rest).toEqual(await simulate(climb, options));
    expect(tracked).toEqual(options);
    expect(tracks.height.reduce((sum, { going }) => sum + going, 0)).toBeCloseTo(rest.measures.steps.mean, 9);
  });

  test("of an unknown field is refused", async () => {
    await expect(odds(climb, { track: "hero.hieght" })).rejects.toThrow('Did you mean "hero.height"?');
  });
});
