import fc from "fast-check";
import { expect, test } from "vitest";
import { SeededDice } from "../dice/seeded-dice.js";
import { rarestSeen } from "./interval.js";
import { emptySample, mergeSample, record } from "./sample.js";
import { summarize } from "./statistics.js";

const GAMES = 10_000;
const game = { outcomes: [] };

/** The measure of some games, given as [value, games]. */
function sampleOf(values) {
  const sample = emptySample(0);
  for (const [value, games = 1] of values) {
    record(sample.measures, "gold", value, games);
    sample.games += games;
  }
  return sample;
}
const measureOf = (values) => summarize(game, sampleOf(values), ["gold"]).measures.gold;

const uniform = (dice) => dice.between(1, 1e9) / 1e9;
const normal = (dice) => Math.sqrt(-2 * Math.log(uniform(dice))) * Math.cos(2 * Math.PI * uniform(dice));

/** How to draw one hit, its mean, and the value of a miss. */
const PAYOUTS = {
  fixed: [() => 1e6, 1e6, 1],
  boolean: [() => true, 1, false],
  loss: [() => -50, -50, 3],
  d100: [(dice) => dice.roll("d100"), 50.5, 0],
  exponential: [(dice) => -Math.log(uniform(dice)), 1, 0],
  lognormal: [(dice) => Math.exp(normal(dice)), Math.exp(0.5), 0],
  "tenfold one time in ten": [(dice) => (dice.chance(0.1) ? 10 : 1), 1.9, 0],
};

test.each(Object.keys(PAYOUTS))("the range of a rare %s payout holds 9 times in 10, where one was seen", (name) => {
  const [draw, payout, miss] = PAYOUTS[name];
  const dice = new SeededDice(1);
  for (const expected of [1, 3, 10, 30]) {
    const chance = expected / GAMES;
    const truth = chance * payout + (1 - chance) * miss;
    const wait = () => Math.ceil(Math.log(uniform(dice)) / Math.log1p(-chance));
    let [runs, covered] = [0, 0];
    while (runs < 3000) {
      const hits = [];
      for (let at = wait(); at <= GAMES; at += wait()) hits.push([draw(dice)]);
      if (hits.length === 0) continue;
      const { low, high } = measureOf([...hits, [miss, GAMES - hits.length]]);
      runs++;
      if (low <= truth && truth <= high) covered++;
    }
    expect(covered / runs, `${expected} expected`).toBeGreaterThanOrEqual(0.9);
  }
});

test("an ordinary measure gets the usual range", () => {
  const { mean, low, high, standardDeviation, percentiles } = measureOf([1, 2, 3, 4, 5, 6].map((face) => [face, 5000]));
  expect(standardDeviation).toBeCloseTo(Math.sqrt(35 / 12), 3);
  for (const reach of [mean - low, high - mean])
    expect(reach / (1.96 * Math.sqrt(35 / 12 / 30_000))).toBeCloseTo(1, 1.9);
  expect(percentiles).toMatchObject({ 1: 1, 25: 2, 50: 3, 75: 5, 90: 6 });
});

test("a measure that never varied has no range", () => {
  expect(measureOf([[0.1, GAMES]])).toMatchObject({ mean: 0.1, low: null, high: null, standardDeviation: 0 });
  expect((1 - rarestSeen(GAMES)) ** GAMES).toBeCloseTo(0.05, 10);
});

test("a boolean is a chance, with Wilson's range", () => {
  const chance = { mean: 0.5, low: expect.closeTo(0.2366, 4), high: expect.closeTo(0.7634, 4), isChance: true };
  expect(
    measureOf([
      [true, 5],
      [false, 5],
    ]),
  ).toMatchObject(chance);
  expect(measureOf([[false, 10]])).toMatchObject({ mean: 0, low: 0, high: expect.closeTo(0.2775, 4) });
});

test("moments are the same however the games are split", () => {
  const values = fc.array(fc.integer({ min: -99, max: 99 }), { minLength: 1 });
  const law = fc.property(values, values, (first, second) => {
    const [sample, other] = [first, second].map((part) => sampleOf(part.map((value) => [value])));
    mergeSample(sample, other);
    const all = [...first, ...second];
    const { mean, cubes, min, max } = sample.measures.get("gold");
    expect(cubes).toBeCloseTo(
      all.reduce((sum, value) => sum + (value - mean) ** 3, 0),
      5,
    );
    expect([min, max]).toEqual([Math.min(...all), Math.max(...all)]);
  });
  fc.assert(law, { seed: 1 });
});

test("values too many to list still have percentiles, however the games are split", () => {
  const values = Array.from({ length: 30_000 }, (_, index) => [(index + 1) / 300]);
  const whole = measureOf(values);
  expect(whole.distribution.length).toBeLessThanOrEqual(10_000);
  expect(summarize(game, sampleOf(values)).measures.gold.distribution).toBeUndefined();
  for (const [percent, value] of Object.entries(whole.percentiles)) expect(value / percent).toBeCloseTo(1, 2);
  const sample = sampleOf(values.slice(25_000));
  mergeSample(sample, sampleOf(values.slice(0, 25_000)));
  expect(summarize(game, sample, ["gold"]).measures.gold.percentiles).toEqual(whole.percentiles);
});
