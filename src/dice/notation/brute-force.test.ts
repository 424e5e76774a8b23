// Expressions are generated together with a naive model of what they mean, which follows every roll of every die.
import fc from "fast-check";
import { expect, test } from "vitest";
import { rollDistribution } from "../roll-distribution.js";
import { meanRoll, rollRange } from "../roll-summary.js";
import { SeededDice } from "../seeded-dice.js";

const total = (numbers) => numbers.reduce((a, b) => a + b, 0);

/** A list of [result, chance]. `then` goes on from each result, and pools the equal ones. */
const certain = (result) => [[result, 1]];
function then(results, next) {
  const pooled = new Map();
  for (const [result, chance] of results) {
    for (const [after, share] of next(result)) {
      if (chance * share > 1e-13) pooled.set(`${after}`, [after, (pooled.get(`${after}`)?.[1] ?? 0) + chance * share]);
    }
  }
  return [...pooled.values()];
}
const map = (results, change) => then(results, (result) => certain(change(result)));
const rising = (numbers) => numbers.toSorted((a, b) => a - b);
const together = (parts) =>
  parts.reduce((all, part) => then(all, (a) => map(part, (b) => rising(a.concat(b)))), certain([]));

const small = (min, max) => fc.integer({ min, max });
const comparison = (most) =>
  fc.tuple(fc.constantFrom(">=", "<=", "="), small(1, most)).map(([sign, n]) => ({
    text: sign + n,
    holds: (face) => (sign === ">=" ? face >= n : sign === "<=" ? face <= n : face === n),
  }));
const keep = fc.option(fc.tuple(fc.constantFrom("kh", "kl", "dh", "dl"), small(0, 2)));
function kept(dice, how) {
  if (how === null) return dice;
  const [mode, n] = how;
  return dice.slice(...{ kh: [dice.length - n], kl: [0, n], dh: [0, dice.length - n], dl: [n] }[mode]);
}

const pool = fc
  .record({
    count: small(2, 3),
    sides: fc.constantFrom(3, 4, 5, "f"),
    change: fc.constantFrom("", "ro", "rr", "!!", "x"),
    on: comparison(5),
    least: fc.option(small(0, 3)),
    how: keep,
    success: fc.option(comparison(7), { freq: 2 }),
  })
  .map(({ count, sides, change, on, least, how, success }) => {
    const faces = sides === "f" ? [-1, 0, 1] : Array.from({ length: sides }, (_, index) => index + 1);
    const die = faces.map((face) => [face, 1 / faces.length]);
    const explodes = change === "!!" || change === "x";
    const hits = faces.filter(on.holds).length;
    if (change && (hits === 0 || hits > faces.length * 0.4 || (explodes && sides === "f"))) return undefined;
    const min = explodes ? null : least;
    const again = (depth) =>
      then(die, (face) => {
        if (!change || !on.holds(face) || (change === "ro" && depth > 0)) return certain([face]);
        if (depth > 32) return [];
        later[depth] ??= again(depth + 1);
        return map(later[depth], (more) => ({ x: rising([face, ...more]), "!!": [face + more[0]] })[change] ?? more);
      });
    const later = [];
    return {
      text: `${count}d${sides}${change && change + on.text}${min === null ? "" : `min${min}`}${how?.join("") ?? ""}${success ? `${explodes && !how ? "cs" : ""}${success.text}` : ""}`,
      isHeavy: change === "x" && hits > 1,
      explodes,
      results: () =>
        map(together(new Array(count).fill(again(0))), (dice) => {
          const shown = kept(dice, how).map((face) => Math.max(face, min ?? face));
          return success ? shown.filter(success.holds).length : total(shown);
        }),
    };
  })
  .filter((made) => made !== undefined && !made.isHeavy);

const OPERATIONS = [
  [(a, b) => `${a}+${b}`, (a, b) => a + b],
  [(a, b) => `${a}-(${b})`, (a, b) => a - b],
  [(a, b) => `(${a})*-(${b})`, (a, b) => 0 - a * b],
  [(a, b) => `floor((${a})/3-(${b})/2)`, (a, b) => Math.floor((2 * a - 3 * b) / 6)],
  [(a, b) => `ceil((${a})*0.1+${b})`, (a, b) => Math.ceil(a / 10) + b],
  [(a, b) => `min(${a},${b})`, Math.min],
];
const operand = fc.oneof(
  pool.filter(({ explodes }) => !explodes),
  small(0, 5).map((n) => ({ text: `${n}`, results: () => certain(n) })),
);
const { expression } = fc.letrec((tie) => ({
  expression: fc.oneof(
    { maxDepth: 2 },
    operand,
    fc.tuple(tie("expression"), tie("expression"), fc.constantFrom(...OPERATIONS)).map(([a, b, [write, operate]]) => ({
      text: write(a.text, b.text),
      results(right = b.results()) {
        return then(a.results(), (x) => map(right, (y) => operate(x, y)));
      },
    })),
    fc.tuple(fc.array(operand, { minLength: 2, maxLength: 4 }), keep).map(([members, how]) => ({
      text: `{${members.map(({ text }) => text)}}${how?.join("") ?? ""}`,
      results: () => map(together(members.map(({ results }) => results())), (totals) => total(kept(totals, how))),
    })),
  ),
}));

function expectAgreement({ text, results }) {
  const { values, chances, rest } = rollDistribution(text);
  const model = new Map(results().map(([value, chance]) => [value + 0, chance]));
  const gap = total(values.map((value, index) => Math.abs(chances[index] - (model.get(value) ?? 0))));
  expect(gap, text).toBeLessThan(1e-8);
  expect(total(chances), text).toBeCloseTo(1, 12);
  expect(values, text).toEqual(rising(values));
  expect(Math.min(...chances), text).toBeGreaterThan(0);
  expect(meanRoll(text), text).toBeCloseTo(total([...model].map(([value, chance]) => value * chance)), 5);

  const { min, max } = rollRange(text);
  expect(min <= values[0] && max >= values.at(-1), text).toBe(true);
  if (max === Number.POSITIVE_INFINITY) expect(rest, text).toBeGreaterThan(0);

  // By the DKW inequality, a fair sample strays this far from its distribution less than once in a million times.
  const dice = new SeededDice(1);
  const rolls = rising(Array.from({ length: 3000 }, () => dice.roll(text)));
  let [chance, stray] = [0, 0];
  for (const [index, value] of values.entries()) {
    chance += chances[index];
    stray = Math.max(stray, Math.abs(chance - (rolls.findLastIndex((roll) => roll <= value) + 1) / rolls.length));
  }
  expect(stray, text).toBeLessThan(0.05);
  expect(values, text).toEqual(expect.arrayContaining([...new Set(rolls)]));
}

test("dice with modifiers have the model's chances, and roll by them", { tags: "slow" }, () => {
  fc.assert(fc.property(pool, expectAgreement), { seed: 1, numRuns: 300 });
});

test("so do arithmetic and groups", () => {
  fc.assert(fc.property(expression, expectAgreement), { seed: 2, numRuns: 100 });
});

test.each([
  ["2d5x>=4kh2", (dice) => total(dice.slice(-2))],
  ["2d5x>=4dl1", (dice) => total(dice.slice(1))],
  ["2d5x>=4dh1", (dice) => total(dice.slice(0, -1))],
  ["2d5x>=4", total],
])("so does %s, with several faces that explode", (text, score) => {
  const roll = [1, 2, 3, 4, 5].map((face) => [face, 0.2]);
  const isDone = (dice) => dice.filter((face) => face < 4).length === 2;
  let pools = certain([]);
  while (!pools.every(([dice]) => isDone(dice))) {
    pools = then(pools, (dice) => (isDone(dice) ? certain(dice) : map(roll, (face) => rising([...dice, face]))));
  }
  expectAgreement({ text, results: () => map(pools, score) });
});

test("so do dice dropped at both ends", () => {
  const die = [1, 2, 3, 4].map((face) => [face, 0.25]);
  expectAgreement({ text: "5d4dl2dh1", results: () => map(together(new Array(5).fill(die)), (d) => d[2] + d[3]) });
});
