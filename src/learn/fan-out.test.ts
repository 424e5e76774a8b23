import { expect, test } from "vitest";
import { DrawTables } from "../dice/draw-tables.js";
import { ReplayDice } from "../dice/replay-dice.js";
import { seededRandom } from "../dice/steering.js";
import { FanOut } from "./fan-out.js";
import { Meter } from "./meter.js";

const dice = new ReplayDice(new DrawTables(true));

function run(fan, step) {
  dice.reset(fan.steer);
  return step(dice);
}

function spread(fan, breadth, step) {
  const found = { mean: 0, weight: 0, paths: 0, isSampled: false };
  fan.resample();
  fan.forEachPath(breadth, () => {
    found.mean += run(fan, step) * fan.weight;
    found.weight += fan.weight;
    found.paths++;
    found.isSampled ||= fan.isSampled;
  });
  return found;
}

const newFan = () => new FanOut(seededRandom(1, 0), new Meter());

const FEW = [
  ["no draw", () => 3, 3, 1],
  ["a long shot", (dice) => (dice.chance(0.001) ? 1000 : 0), 1, 2],
  ["a sure thing", (dice) => Number(dice.chance(1)) + dice.successes(3, 0), 1, 1],
  ["a hit for damage", (dice) => (dice.chance(0.7) ? dice.between(1, 4) : 0), 1.75, 5],
  ["weights with a zero", (dice) => dice.pick([1, 100, 5], [3, 0, 1]), 2, 2],
  ["2d6", (dice) => dice.roll("2d6"), 7, 11],
  ["successes", (dice) => dice.successes(4, 0.25), 1, 5],
  ["the higher of two coins", (dice) => dice.pool(2, [0, 1])[0], 0.75, 4],
];

test.each(FEW)("%s is weighed exactly", (_name, step, mean, paths) => {
  expect(spread(newFan(), 8, step)).toEqual({
    mean: expect.closeTo(mean, 12),
    weight: expect.closeTo(1, 12),
    paths,
    isSampled: false,
  });
});

function triesUntil(dice, p) {
  let tries = 1;
  while (!dice.chance(p)) tries++;
  return tries;
}

test.each([
  ["a wide range", (dice) => dice.between(1, 999), 500],
  ["a product", (dice) => dice.roll("d20") * dice.roll("d20") * dice.roll("d6"), 10.5 * 10.5 * 3.5],
  ["the best of five dice", (dice) => dice.pool(5, 6)[0], 6 - (1 + 32 + 243 + 1024 + 3125) / 7776],
  ["a loop", (dice) => triesUntil(dice, 0.02), 50],
  ["dice too many to list", (dice) => dice.roll("200d1000"), 100_100],
])("%s is sampled fairly, on few paths", (_name, step, mean) => {
  const fan = newFan();
  const fans = Array.from({ length: 1000 }, () => spread(fan, 8, step));
  expect(fans.every(({ weight, paths }) => Math.abs(weight - 1) < 1e-12 && paths <= 40)).toBe(true);
  expect(fans.reduce((sum, each) => sum + each.mean, 0) / fans.length / mean).toBeCloseTo(1, 1);
});

test.each(FEW)("when they roll, %s has the same mean", (name, step, mean) => {
  const fan = newFan();
  const rolls = name === "a long shot" ? 4_000_000 : 20_000;
  let total = 0;
  for (let roll = 0; roll < rolls; roll++) total += run(fan, step);
  expect(total / rolls / mean).toBeCloseTo(1, 1);
});
