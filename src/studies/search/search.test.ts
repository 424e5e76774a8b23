import fc from "fast-check";
import { expect, test } from "vitest";
import { rule } from "../../rules/rule.js";
import { Parameter } from "./parameter.js";
import { search } from "./search.js";

/** Searches exact figures, given as a plain function of the settings. */
function find(rules, targets, figuresAt, solutions = 1) {
  const parameters = rules.map((declared, index) => new Parameter({ name: `rule ${index}`, declared }, declared.value));
  const measure = async (point) => ({
    estimates: figuresAt(point).map((value) => ({ value, low: value, high: value })),
    isFinal: true,
  });
  return search({ parameters, targets, measure }, { solutions, grid: 21, points: 40 * parameters.length + 200 });
}

test("an open target gets the least whole number that meets it, however the odds bend", async () => {
  const property = fc.asyncProperty(
    fc.integer({ min: 13, max: 990 }),
    fc.constantFrom(0.3, 1, 4, 60),
    async (least, power) => {
      const chanceAt = (n) => 1 / (1 + ((least - 0.5) / n) ** power);
      const rules = [rule.integer(12, { min: 1, max: 1000 })];
      const { solutions } = await find(rules, [{ low: 0.5, isChance: true }], ([n]) => [chanceAt(n)]);
      expect(solutions.map(({ point }) => point)).toEqual([[least]]);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 60 });
});

test("an open target gets a chance within a point of the least that meets it", async () => {
  const property = fc.asyncProperty(fc.double({ min: 0.02, max: 0.99, noNaN: true }), async (low) => {
    const { closest } = await find([rule.chance(0.1)], [{ low, isChance: true }], ([p]) => [p * p]);
    expect(closest.point[0] - Math.sqrt(low)).toBeGreaterThan(-1e-8);
    expect(closest.point[0] - Math.sqrt(low)).toBeLessThanOrEqual(0.01 + 1e-8);
  });
  await fc.assert(property, { seed: 1, numRuns: 60 });
});

test("of several rules, it turns only the one that does most", async () => {
  const rules = [0.3, 0.3, 0.3].map((value) => rule.chance(value));
  const { closest } = await find(rules, [{ low: 0.54, isChance: true }], ([a, b, c]) => [0.1 * a + 0.6 * b + 0.3 * c]);
  expect(closest.point).toEqual([0.3, 0.7, 0.3]);
});

test("thirty rules meet fifteen targets, with round values", async () => {
  // A unit's strength is health × hit, and it beats another as the squares of their strengths say.
  const units = Array.from({ length: 15 }, (_, index) => [20 + ((index * 7) % 23), (10 + ((index * 5) % 8)) / 20]);
  const averages = (point) => {
    const powers = units.map((_, index) => (point[2 * index] * point[2 * index + 1]) ** 2);
    return powers.map((own) => (powers.reduce((sum, other) => sum + own / (own + other), 0) - 0.5) / 14);
  };
  const rules = units.flatMap(([health, hit]) => [rule.integer(health), rule.chance(hit)]);
  const targets = units.map(() => ({ low: 0.45, high: 0.55, isChance: true }));
  const { solutions } = await find(rules, targets, averages);

  const worstMiss = (point) => Math.max(...averages(point).map((average) => Math.abs(average - 0.5)));
  expect(worstMiss(units.flat())).toBeGreaterThan(0.2);
  expect(worstMiss(solutions[0].point)).toBeLessThanOrEqual(0.05);
  // It beats giving every unit the middle strength by its chance to hit.
  const middle = units.map(([health, hit]) => health * hit).sort((a, b) => a - b)[7];
  const plain = units.reduce((sum, [health, hit]) => sum + Math.abs(middle / health - hit), 0);
  expect(solutions[0].change).toBeLessThan(plain);
  for (const setting of solutions[0].point) expect(setting * 600).toBeCloseTo(Math.round(setting * 600), 6);
});
