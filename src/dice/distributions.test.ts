import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { binomial } from "./distribution.js";
import { poolDistribution } from "./pool-distribution.js";
import { rollDistribution } from "./roll-distribution.js";
import { rollRange } from "./roll-summary.js";

/** Every ordered way that `count` dice with these faces can fall. */
const throwsOf = (count, faces) =>
  count === 0 ? [[]] : throwsOf(count - 1, faces).flatMap((rest) => faces.map((face) => [face, ...rest]));
const upTo = (sides) => Array.from({ length: sides }, (_, index) => index + 1);
const total = (numbers) => numbers.reduce((a, b) => a + b, 0);
const mean = ({ values, chances }) => total(values.map((value, index) => value * chances[index]));

function expectSameAsCounting({ values, chances }, results) {
  const counts = new Map();
  for (const result of results) counts.set(String(result), (counts.get(String(result)) ?? 0) + 1);
  expect(values.map(String).sort()).toEqual([...counts.keys()].sort());
  for (const [index, value] of values.entries()) {
    expect(chances[index]).toBeCloseTo(counts.get(String(value)) / results.length, 13);
  }
}

describe("rollDistribution", () => {
  test("agrees with counting every throw", () => {
    const mode = fc.constantFrom("kh", "kl", "dl", "dh");
    const small = (min, max) => fc.integer({ min, max });
    const property = fc.property(
      small(0, 5),
      small(1, 5),
      mode,
      small(0, 5),
      small(1, 4),
      (count, sides, how, n, less) => {
        const amount = Math.min(n, count);
        const results = throwsOf(count, upTo(sides)).flatMap((dice) => {
          const rising = dice.toSorted((a, b) => a - b);
          const [low, high] = { kh: [count - amount], kl: [0, amount], dl: [amount], dh: [0, count - amount] }[how];
          return upTo(less).map((face) => total(rising.slice(low, high)) - face + 2);
        });
        expectSameAsCounting(rollDistribution(`${count}d${sides}${how}${amount} - d${less} + 2`), results);
      },
    );
    fc.assert(property, { seed: 1, numRuns: 150 });
  });

  test("keeps every digit of the far tail", () => {
    const { values, chances } = rollDistribution("100d100");
    expect([values[0], values.at(-1)]).toEqual([100, 10_000]);
    expect(chances.at(-1) / 1e-200).toBeCloseTo(1, 11);
    expect(chances.at(-2) / 1e-198).toBeCloseTo(1, 11);
  });

  test("an exploding die never stops on its top face, and averages sides/(sides-1) plain dice", () => {
    const die = rollDistribution("d6!");
    expect(die.values.slice(0, 7)).toEqual([1, 2, 3, 4, 5, 7, 8]);
    expect(die.chances[5]).toBeCloseTo(1 / 36, 15);
    const ten = rollDistribution("10d6! - d2!");
    expect(mean(ten)).toBeCloseTo(10 * 3.5 * 1.2 - 3, 10);
    expect(ten.rest).toBeGreaterThan(0);
    expect(ten.rest).toBeLessThan(1e-15);
  });

  test("10d10!!kh5 reaches 60 as often as published", () => {
    const { values, chances } = rollDistribution("10d10!!kh5");
    expect(total(chances.filter((_, index) => values[index] >= 60))).toBeCloseTo(0.097817578427, 11);
  });

  test("explosions are dice of their own, or add to their die", () => {
    expect(mean(rollDistribution("4d6xkh3"))).toBeCloseTo(12.83, 2);
    expect(mean(rollDistribution("4d6!!kh3"))).toBeCloseTo(15.04, 2);
    // Each die gives 0.3 successes, and a tenth of another die.
    expect(mean(rollDistribution("12d10xcs>=8"))).toBeCloseTo((12 * 0.3) / 0.9, 12);
  });

  test("nothing is left out where explosions can't change the total", () => {
    expect(["4d6xkh3", "5d10!!cs>=15", "3d6xcs<=2"].map((text) => rollDistribution(text).rest)).toEqual([0, 0, 0]);
  });

  test("an explosion that is dropped spares a success", () => {
    expect([rollRange("3d6xdh1cs<=2").max, rollDistribution("3d6xdh1cs<=2").values.at(-1)]).toEqual([3, 3]);
  });

  test("refuses what is too large", () => {
    expect(() => rollDistribution("100000d1000")).toThrow(/too many results/);
    expect(() => rollDistribution("1000d1000kh500")).toThrow(/too many results/);
  });
});

test("poolDistribution agrees with counting every throw", () => {
  const faces = fc.array(fc.integer({ min: -1, max: 3 }), { minLength: 1, maxLength: 5 });
  const property = fc.property(fc.integer({ min: 0, max: 4 }), faces, (count, listed) => {
    const hands = throwsOf(count, listed).map((dice) => dice.toSorted((a, b) => b - a));
    expectSameAsCounting(poolDistribution(count, listed), hands);
  });
  fc.assert(property, { seed: 2 });
  expect(poolDistribution(10, 10).values).toHaveLength(92_378);
});

test("binomial matches the closed form, tails included", () => {
  expect(binomial(4, 1, 2).map((chance) => Math.round(chance * 81))).toEqual([16, 32, 24, 8, 1]);
  expect(binomial(900, 0.5, 0.5)[1] / (900 * 2 ** -900)).toBeCloseTo(1, 11);
  expect(binomial(2, 1, 0)).toEqual([0, 0, 1]);
});
