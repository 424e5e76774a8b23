import fc from "fast-check";
import { expect, test } from "vitest";
import { rule } from "./rule.js";
import { findFaultInSums, objectToSums, shareOut } from "./sums.js";

const rules = { a: rule.chance(0.6), b: rule.chance(0.3), c: rule.chance(0.1), n: rule.integer(1) };
const game = { rules, sums: [["a", "b", "c"]] };
const start = { a: 0.6, b: 0.3, c: 0.1, n: 1 };
const thirds = { a: 1 / 3, b: 1 / 3, c: 1 / 3 };

test.each([
  [start, { a: 0.2 }, { a: 0.2, b: 0.6, c: 0.2, n: 1 }],
  [start, { n: 2 }, { ...start, n: 2 }],
  [{ a: 1, b: 0, c: 0 }, { a: 0.5 }, { a: 0.5, b: 0.25, c: 0.25 }],
  [thirds, { a: 1 / 3 }, thirds],
  [thirds, { a: 0.35 }, { a: 0.35, b: 0.325, c: 0.325 }],
  [thirds, { b: 0.3, a: 0.6 }, { a: 0.6, b: 0.3, c: 0.1 }],
  [thirds, { a: 0.5, b: 1 / 3 }, { a: 0.5, b: 1 / 3, c: 1 / 6 }],
  [thirds, { b: 0.7, a: 0.6 }, { a: 0.3, b: 0.7, c: 0 }],
])("%j with %j is %j", (values, changes, shared) => {
  expect(shareOut(game, values, changes)).toEqual(shared);
});

test("after any moves the chances are within their limits and sum to 100%", () => {
  const limited = {
    rules: { ...rules, b: rule.chance(0.3, { min: 0.05, max: 0.4 }), d: rule.chance(0) },
    sums: [["a", "b", "c", "d"]],
  };
  const percent = fc.integer({ min: 0, max: 100 }).map((points) => points / 100);
  const moves = fc.array(fc.dictionary(fc.constantFrom(..."abcd"), percent), { minLength: 1 });
  const property = fc.property(moves, (list) => {
    const { a, b, c, d } = list.reduce((values, changes) => shareOut(limited, values, changes), { ...start, d: 0 });
    expect(Math.min(a, b - 0.05, 0.4 - b, c, d)).toBeGreaterThanOrEqual(0);
    expect(a + b + c + d).toBeCloseTo(1, 10);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test("values that don't sum are refused, but not for their rounding", () => {
  expect(objectToSums(game, { a: 0.7, b: 0.2, c: 0.1 })).toBeUndefined();
  expect(objectToSums(game, { a: 0.33, b: 0.33, c: 0.33 })).toBe(
    "a, b and c must sum to 100%, but 33% + 33% + 33% is 99%.\nSet them all, as in a=1/3 b=1/3 c=1/3.",
  );
});

test.each([
  [["a", "b", "c"], "must list groups"],
  [[["a", "bb", "c"]], 'Unknown rule "bb". Did you mean "b"?'],
  [[["a", "n"]], "declare it with rule.chance"],
  [[["a", "b", "c", "a"]], "twice"],
  [[["a", "b"]], "60% + 30% is 90%"],
])("sums: %j is a fault", (sums, message) => {
  expect(findFaultInSums({ rules, sums })).toContain(message);
});
