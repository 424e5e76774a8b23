import { expect, test } from "vitest";
import { defineRoll } from "../dice/define-roll.js";
import { odds } from "../evaluate/odds.js";
import { expectRelative, gameOf } from "../evaluate/test-games.js";

function expectTight({ low, high }, truth) {
  expect(low).toBeLessThanOrEqual(truth);
  expect(high).toBeGreaterThanOrEqual(truth);
  expect(high - low).toBeLessThanOrEqual(1e-9 * truth);
}

const oneStep = (wins) =>
  gameOf(() => ({
    step({ dice }) {
      this.result = wins(dice) ? "win" : "lose";
    },
    outcome() {
      return this.result;
    },
  }));

class Counted {
  round = 0;
  hits = 0;
  misses = 0;
  step({ dice, tally }) {
    this.round++;
    tally("swings", 2);
    const result = dice.pick(["win", "lose", "hits", "misses"], [1, 2, 3, 4]);
    if (result === "hits" || result === "misses") this[result]++;
    else this.result = result;
  }
  outcome() {
    return this.result;
  }
}

test("counters that never stop give tight bounds, and means that are at least", async () => {
  const report = await odds(gameOf(() => new Counted()));
  expect(report.method).toBe("bounded");
  expectTight(report.outcomes.win, 1 / 3);
  expectRelative(report.measures.swings.low, 2 / 0.3);
  expect(report.measures.swings.low).toBeLessThanOrEqual(2 / 0.3);
  expect([report.measures.steps.high, report.measures.swings.high]).toEqual([null, null]);
  expect(report.notices).toBeUndefined();
});

test("decisions are bounded too", { tags: "slow" }, async () => {
  class Chosen extends Counted {
    choices() {
      return ["flip", "fight"];
    }
    step(turn) {
      if (turn.choice === "fight") super.step(turn);
      else this.result = turn.dice.chance(0.25) ? "win" : "lose";
    }
  }
  expectTight(
    (
      await odds(
        gameOf(() => new Chosen()),
        { exact: true },
      )
    ).outcomes.win,
    1 / 3,
  );
});

test("a small sure measure is not called best while a larger one may lie unexplored", async () => {
  const game = gameOf(
    () => ({
      depth: 0,
      choices() {
        return this.depth === 0 ? ["flee", "delve"] : [];
      },
      step({ choice }) {
        this.depth = choice === "flee" ? -1 : this.depth + 1;
      },
      outcome() {
        return this.depth < 0 ? "lose" : this.depth === 500 ? "win" : undefined;
      },
      measures() {
        return { gold: Math.abs(this.depth) };
      },
    }),
    { goal: { maximize: "gold" }, strategies: { bold: () => "delve" } },
  );
  const report = await odds(game, { maxStates: 100, games: 10 });
  expect(report).toMatchObject({ strategy: "bold", measures: { gold: { mean: 500 } } });
});

test.each([
  ["first", 1],
  ["last", 6],
])("a reroll loop on the die's %s face is bounded tightly", async (_, rerolled) => {
  const report = await odds(
    oneStep((dice) => {
      let face = rerolled;
      while (face === rerolled) face = dice.roll("d6");
      return face === 3;
    }),
  );
  expect(report.method).toBe("bounded");
  expectTight(report.outcomes.win, 1 / 5);
});

test("a loop that branches is bounded as far as it can be followed", { tags: "slow" }, async () => {
  const reroll = defineRoll((dice) => {
    let face = 1;
    while (face <= 2) face = dice.roll("d6");
    return face;
  });
  const { low, high } = (await odds(oneStep((dice) => reroll(dice) === 6))).outcomes.win;
  expect([low <= 0.25, high >= 0.25, high - low < 1e-6]).toEqual([true, true, true]);
});

test("a chance below 1e-300 is bounded, never 0, and only the impossible is 0", async () => {
  const tiny = await odds(oneStep((dice) => dice.successes(1100, 0.5) === 1100));
  expect(tiny).toMatchObject({ method: "bounded", outcomes: { win: { low: 0, high: 1e-300 } } });
  const small = await odds(oneStep((dice) => dice.successes(990, 0.5) === 990));
  expect(small.method).toBe("exact");
  expectRelative(small.outcomes.win.probability, 2 ** -990);
  expect(await odds(oneStep((dice) => dice.chance(0)))).toMatchObject({
    method: "exact",
    outcomes: { win: { high: 0 } },
  });
});

test("a walk that may drift away for ever gets the bounds there are", async () => {
  const game = gameOf(() => ({
    at: 1,
    step({ dice }) {
      this.at += dice.chance(0.75) ? 1 : -1;
    },
    outcome() {
      return this.at === 0 ? "lose" : undefined;
    },
  }));
  const { method, outcomes } = await odds(game, { maxStates: 10_000 });
  expect([method, outcomes.lose.high]).toEqual(["bounded", 1]);
  expectRelative(outcomes.lose.low, 1 / 3);
});

test("bounds of 0% and 100% are no answer", async () => {
  const game = gameOf(() => ({
    round: 0,
    step() {
      this.round++;
    },
    outcome() {},
  }));
  await expect(odds(game, { maxStates: 100, exact: true })).rejects.toMatchObject({ kind: "no-answer" });
  await expect(odds(game, { maxStates: 100 })).rejects.toThrow(/1,000,000 steps/);
});
