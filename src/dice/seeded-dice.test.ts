import fc from "fast-check";
import { uniformInt } from "pure-rand/distribution/uniformInt";
import { expect, test } from "vitest";
import { rollDistribution } from "./roll-distribution.js";
import { generatorFor, wholeBetween } from "./seed.js";
import { SeededDice } from "./seeded-dice.js";

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

/** Pearson's statistic stays under this for all but about one in a million fair samples. */
const chiSquareLimit = (cells) => cells + 7 * Math.sqrt(2 * cells);

function expectFair(results, chanceOf) {
  const counts = new Map();
  for (const result of results) counts.set(result, (counts.get(result) ?? 0) + 1);
  let statistic = 0;
  for (const [result, count] of counts) {
    const expected = chanceOf(result) * results.length;
    expect(expected).toBeGreaterThan(0);
    if (expected >= 5) statistic += (count - expected) ** 2 / expected;
  }
  expect(statistic).toBeLessThan(chiSquareLimit(counts.size));
}

test("whole numbers are rolled just as pure-rand rolls them, at any size", () => {
  const sizes = fc.oneof(fc.integer({ min: 1, max: 20 }), fc.integer({ min: 2 ** 29, max: 2 ** 30 + 9 }), fc.nat());
  fc.assert(
    fc.property(fc.nat(), fc.integer(), sizes, (seed, low, span) => {
      const [ours, theirs] = [generatorFor(seed, 0), generatorFor(seed, 0)];
      const rolls = times(20, () => wholeBetween(ours, low, low + span));
      expect(rolls).toEqual(times(20, () => uniformInt(theirs, low, low + span)));
    }),
    { seed: 1, numRuns: 300 },
  );
});

test("a seed's rolls never change, because saved seeds and shared links replay them", () => {
  const dice = new SeededDice(7, 3);
  const rolls = [dice.between(1, 1000), dice.roll("4d6kh3"), dice.pool(3, 20), dice.successes(50, 0.5)];
  expect([...rolls, dice.pick(["a", "b", "c"], [1, 2, 3]), dice.chance(0.5)]).toMatchInlineSnapshot(`
    [
      412,
      13,
      [
        19,
        13,
        12,
      ],
      20,
      "c",
      true,
    ]
  `);
});

test.each([
  ["seeds", (n) => new SeededDice(n)],
  ["streams", (n) => new SeededDice(1, n)],
  ["seeds that differ only above 32 bits", (n) => new SeededDice(n * 2 ** 32)],
])("neighboring %s give unrelated first rolls", (_, diceFor) => {
  const firstRolls = (dice) => `${dice.between(1, 4)}${dice.chance(0.5)}`;
  const pairs = times(20_000, (n) => firstRolls(diceFor(2 * n)) + firstRolls(diceFor(2 * n + 1)));
  expect(new Set(pairs).size).toBe(64);
  expectFair(pairs, () => 1 / 64);
});

test.each(["2d6-d4+1", "4d6dl1", "2d20kl1", "d%", "2d4!", "4d4!!kh2"])("%s rolls as its distribution says", (text) => {
  const dice = new SeededDice(11);
  const { values, chances } = rollDistribution(text);
  expectFair(
    times(30_000, () => dice.roll(text)),
    (total) => chances[values.indexOf(total)],
  );
});

test("weights, successes and listed faces come up in proportion", () => {
  const dice = new SeededDice(12);
  const sample = (draw) => times(30_000, draw);
  expectFair(
    sample(() => dice.pick([0, 1, 2, 3], [0, 1, 2, 3])),
    (option) => option / 6,
  );
  expectFair(
    sample(() => dice.successes(2, 0.25)),
    (count) => [9, 6, 1][count] / 16,
  );
  expectFair(
    sample(() => String(dice.pool(2, [0, 0, 5]))),
    (hand) => ({ "0,0": 4, "5,0": 4, "5,5": 1 })[hand] / 9,
  );
  expect(dice.pool(0, 6)).toEqual([]);
});

test.each([
  [(dice) => dice.chance(60), /from 0 to 1, not 60\. For 60%, write 0\.6/],
  [(dice) => dice.chance(Number.NaN), /not NaN/],
  [(dice) => dice.between(3, 1), /lowest first/],
  [(dice) => dice.pick([]), /at least one option/],
  [(dice) => dice.pick([1, 2], [0, 0]), /all zero/],
  [(dice) => dice.pool(-1, 6), /count/],
  [(dice) => dice.roll("2x6"), /"2x6"/],
])("a bad argument is named: %s", (draw, message) => {
  expect(() => draw(new SeededDice(1))).toThrow(message);
});

test.each([
  ["d6", [4, 2, 5, 6, 1, 3]],
  ["2d6-d4+1", [4, 5, 3, 4, 8, 2]],
  ["5-d%", [-7, -75, 2, -55, -56, -94]],
  ["4d6dl1", [15, 6, 11, 11, 13, 12]],
  ["5d8kl2+3d4dh", [12, 8, 10, 4, 9, 6]],
  ["4d6kh4", [17, 7, 12, 13, 14, 13]],
  ["3d4!-d2!", [16, 12, -2, 6, 6, 12]],
  ["10d10!!kh5", [46, 49, 36, 38, 33, 46]],
  ["6d4!!dh2", [12, 8, 6, 5, 7, 8]],
  ["0d6+2d6kh0+d20", [3, 19, 17, 12, 18, 18]],
])("%s keeps the rolls that the first release gave", (text, rolls) => {
  const dice = new SeededDice(7, 3);
  expect(rolls.map(() => dice.roll(text))).toEqual(rolls);
});
