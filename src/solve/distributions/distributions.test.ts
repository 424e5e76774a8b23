import fc from "fast-check";
import { expect, test } from "vitest";
import { odds, simulate } from "../../evaluate/odds.js";
import { estimateOf } from "../../evaluate/quantity.js";
import { expectRelative, gameOf } from "../../evaluate/test-games.js";
import { distributionRows } from "../../format/distribution.js";
import { adviceOn, LOSE, solveBoard, UNEXPLORED, WIN } from "../test-boards.js";

const only = (targets, gold, more) => ({ moves: [{ targets, gold }], ...more });
const measuresOf = (board, ...show) => solveBoard(board, undefined, show).describe().figures.measures;
const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);

const tries = (chance, needed) =>
  gameOf(() => ({
    hits: 0,
    step({ dice, tally }) {
      if (dice.chance(chance)) this.hits++;
      else tally("spent", 0.1);
    },
    outcome() {
      return this.hits === needed ? "win" : undefined;
    },
  }));

test("the tries for three hits are negative binomial, down to the end of the tail", async () => {
  const { steps, spent } = (await odds(tries(0.25, 3), { show: ["steps", "spent"] })).measures;
  const chanceOf = (n) => (((n - 1) * (n - 2)) / 2) * 0.25 ** 3 * 0.75 ** (n - 3);
  for (const [place, [value, chance]] of steps.distribution.entries()) {
    expect([value, spent.distribution[place][0]]).toEqual([place + 3, place / 10]);
    expectRelative(chance, chanceOf(value));
    expectRelative(spent.distribution[place][1], chanceOf(value));
  }
  expect(1 - sum(steps.distribution.map(([, chance]) => chance))).toBeLessThan(1e-12);
  expectRelative(steps.standardDeviation, 6);
  expectRelative(spent.standardDeviation, 0.6);
  expect(steps.percentiles).toMatchObject({ 1: 3, 50: 11, 90: 20 });
});

// Each step pays one of 40 different powers of 2 in turn, or not, so the total is uniform from 0 up to 2^40.
const coins = gameOf(() => ({
  place: 0,
  step({ dice, tally }) {
    if (dice.chance(0.5)) tally("gold", 2 ** this.place);
    this.place++;
  },
  outcome() {
    return this.place === 40 ? "win" : undefined;
  },
}));

test("a total with far too many values is simulated, beside its exact mean and deviation", async () => {
  const report = await odds(coins, { show: ["gold"] });
  const { mean, standardDeviation, percentiles, distribution, games } = report.measures.gold;
  expect([report.method, games]).toEqual(["exact", 100_000]);
  expect(report.notices.join()).toMatch(/"gold".* 100,000 simulated games/);
  expectRelative(mean, (2 ** 40 - 1) / 2);
  expectRelative(standardDeviation, 2 ** 40 / Math.sqrt(12));
  for (const percent of [10, 50, 90]) expect(percentiles[percent] / 2 ** 40).toBeCloseTo(percent / 100, 2);
  expectRelative(sum(distribution.map(([, chance]) => chance)), 1);
  const { low, high } = estimateOf(report, `gold.over${2 ** 38}`);
  expect([low < 0.75, high > 0.75, high - low < 0.01]).toEqual([true, true, true]);
});

test("it is not simulated where only an exact answer will do", async () => {
  const { measures, notices } = await odds(coins, { show: ["gold"], exact: true });
  expect(measures.gold.distribution).toBeUndefined();
  expect(notices.join()).toMatch(/more than 1,000,000 values/);
});

test("a simulation groups the values of a measure that is shown, where they are too many to list", async () => {
  const report = await simulate(coins, { show: ["gold"], games: 12_000, seed: 1 });
  const rows = distributionRows(report, "gold", 14);
  expect(rows.length).toBeGreaterThan(4);
  for (const { low, high, chance } of rows) expect(Math.abs(chance - (high - low) / 2 ** 40)).toBeLessThan(0.015);
});

test("a list too long to give leaves a notice, and the standard deviation", async () => {
  const { measures, notices } = await odds(tries(1e-200, 1), { show: ["steps"] });
  expect(notices.join()).toMatch(/distribution of "steps" is out of reach/);
  expect(measures.steps.distribution).toBeUndefined();
  expectRelative(measures.steps.standardDeviation, 1e200);
});

test("asking for every distribution gives those that are cheap, and says nothing of the rest", () => {
  const { steps, gold, prize } = measuresOf([only([0, WIN], [2, 0])], "*");
  expect([steps.percentiles[75], gold.percentiles[75], prize.percentiles[75]]).toEqual([2, 2, 5]);
  const streak = Array.from({ length: 40 }, (_, place) => only([0, place < 39 ? place + 1 : WIN]));
  const { figures, notices } = solveBoard(streak, undefined, ["*"]).describe();
  expect([figures.measures.steps.distribution, notices]).toEqual([undefined, []]);
});

test("a total that hardly varies keeps the digits of its standard deviation", () => {
  const { gold, steps } = measuresOf([only([1, 1, 1], [1e7, 1e7, 1e7]), only([WIN, LOSE], [0, 1])], "gold", "steps");
  expectRelative(gold.standardDeviation, 0.5);
  expect(steps.standardDeviation).toBe(0);
  expect([gold.percentiles[50], gold.percentiles[75]]).toEqual([1e7, 1e7 + 1]);
});

test("distributions match playing every path forward, with ties, cycles in mid-step and amounts of both signs", () => {
  const boards = fc.integer({ min: 1, max: 5 }).chain((size) => {
    const way = fc.tuple(fc.integer({ min: LOSE, max: size - 1 }), fc.constantFrom(0, 0, 1, 2, -1, 0.5));
    const move = fc.array(way, { maxLength: 2 }).map((ways) => {
      return { targets: [WIN, ...ways.map(([target]) => target)], gold: [0, ...ways.map(([, gold]) => gold)] };
    });
    const square = fc.tuple(fc.array(move, { minLength: 1, maxLength: 2 }), fc.boolean());
    const squares = square.map(([moves, isMidStep]) => ({ moves, isMidStep: isMidStep && moves.length === 1 }));
    return fc.array(squares, { minLength: size, maxLength: size });
  });
  const property = fc.property(boards, fc.constantFrom("steps", "gold"), (board, name) => {
    const solved = solveBoard(board, undefined, [name]);
    const shares = adviceOn(board, solved, "shares");
    const expected = new Map();
    const add = (chances, total, chance) => chances.set(total, (chances.get(total) ?? 0) + chance);
    let alive = board.map((_, place) => new Map(place === 0 ? [[0, 1]] : []));
    while (alive.some(({ size }) => size > 0)) {
      const next = board.map(() => new Map());
      for (const [place, { moves, isMidStep }] of board.entries()) {
        for (const [total, chance] of [...alive[place]].filter(([, chance]) => chance > 1e-17)) {
          for (const [move, { targets, gold }] of moves.entries()) {
            for (const [way, target] of targets.entries()) {
              const amount = name === "gold" ? gold[way] : Number(!isMidStep);
              add(next[target] ?? expected, total + amount, (chance * shares[place][move]) / targets.length);
            }
          }
        }
      }
      alive = next;
    }
    const { distribution, standardDeviation, mean } = solved.describe().figures.measures[name];
    const found = new Map(distribution);
    const errors = [...expected].map(([total, chance]) => Math.abs(chance - (found.get(total) ?? 0)));
    expect(sum(errors)).toBeLessThan(1e-12);
    expect(sum([...found.values()])).toBeCloseTo(1, 12);
    expect(standardDeviation ** 2).toBeCloseTo(sum([...expected].map(([total, p]) => p * (total - mean) ** 2)), 9);
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});

test("a fight that stalls has no last step, but a tally that stops with it has a total", () => {
  const { steps, gold } = measuresOf([only([WIN, WIN, WIN, 1], [0, 0, 0, 7]), only([2]), only([1])], "steps", "gold");
  expect(steps).toMatchObject({ mean: null, distribution: [[1, 0.75]], percentiles: { 75: 1, 90: null } });
  expect(steps.standardDeviation).toBeUndefined();
  expect(gold).toMatchObject({ perStep: 0, percentiles: { 75: 0, 90: 7 } });
  expectRelative(gold.standardDeviation, (7 * Math.sqrt(3)) / 4);
});

test("a final measure has its spread, and a percentile that the unexplored part could move is not given", () => {
  const { prize } = measuresOf([only([WIN, LOSE, LOSE, LOSE])], "prize");
  expectRelative(prize.standardDeviation, (7 * Math.sqrt(3)) / 4);
  expect(prize.percentiles).toMatchObject({ 75: -2, 90: 5 });
  const bounded = measuresOf([only([WIN, LOSE, LOSE, UNEXPLORED])], "prize").prize;
  expect(bounded.percentiles).toMatchObject({ 10: null, 50: -2, 75: null });
  expect(bounded.standardDeviation).toBeUndefined();
});

test("a boolean measure is a chance, with both bounds where there is no last roll", async () => {
  const game = gameOf(() => ({
    rounds: 0,
    step({ dice }) {
      this.rounds++;
      this.isOver = dice.chance(0.5);
    },
    outcome() {
      return this.isOver ? "win" : undefined;
    },
    measures() {
      return { odd: this.rounds % 2 === 1 };
    },
  }));
  const { isChance, low, high } = (await odds(game)).measures.odd;
  expect([isChance, low <= 2 / 3, high >= 2 / 3, high - low < 1e-9]).toEqual([true, true, true, true]);
});
