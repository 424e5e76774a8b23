import fc from "fast-check";
import { expect, test } from "vitest";
import { solveMatrixGame } from "./matrix-game.js";

const solve = (table) => solveMatrixGame(table.flat(), table.length, table[0].length);
const dot = (a, b) => a.reduce((sum, each, index) => sum + each * b[index], 0);

/** Two mixes prove a value if the best reply to each gives it. */
function expectProof(table, tolerance) {
  const { value, rowMix, columnMix } = solve(table);
  const columns = table[0].map((_, column) => table.map((row) => row[column]));
  for (const mix of [rowMix, columnMix]) {
    expect(Math.min(...mix)).toBeGreaterThanOrEqual(0);
    expect(mix.reduce((a, b) => a + b)).toBeCloseTo(1, 12);
  }
  expect(Math.abs(Math.min(...columns.map((column) => dot(column, rowMix))) - value)).toBeLessThan(tolerance);
  expect(Math.abs(Math.max(...table.map((row) => dot(row, columnMix))) - value)).toBeLessThan(tolerance);
}

const tables = (entry, size) =>
  fc.tuple(size, size).chain(([rows, columns]) => {
    const row = fc.array(entry, { minLength: columns, maxLength: columns });
    return fc.array(row, { minLength: rows, maxLength: rows });
  });

test("a two by two game matches the closed form", () => {
  const { value, rowMix, columnMix } = solve([
    [2, -3],
    [-3, 4],
  ]);
  expect(value).toBeCloseTo(-1 / 12, 14);
  expect(rowMix[0]).toBeCloseTo(7 / 12, 14);
  expect(columnMix[1]).toBeCloseTo(5 / 12, 14);
});

test("equally safe options share a saddle point evenly", () => {
  const table = [
    [3, 1],
    [5, 0],
    [2, 1],
  ];
  expect(solve(table)).toEqual({ value: 1, rowMix: [0.5, 0, 0.5], columnMix: [0, 1] });
});

test("the mixes prove the value, however many entries are equal or nearly so", () => {
  const size = fc.integer({ min: 1, max: 13 });
  const nearTie = fc
    .tuple(fc.nat(2), fc.integer({ min: -9, max: 9 }), fc.constantFrom(0, 1e-16, 1e-13, 1e-11, 1e-9, 1e-7, 1e-4))
    .map(([whole, digit, scale]) => whole / 2 + digit * scale);
  for (const entry of [fc.integer({ min: -1, max: 1 }), fc.integer().map((n) => n / 2 ** 31), nearTie]) {
    fc.assert(
      fc.property(tables(entry, size), (table) => expectProof(table, 1e-13)),
      { seed: 1, numRuns: 500 },
    );
  }
});

test("a table of 150 rows is solved", () => {
  const table = Array.from({ length: 150 }, (_, a) =>
    Array.from({ length: 150 }, (_, b) => 0.5 + Math.sin((a - b) * (1 + a * b)) / 2),
  );
  expectProof(table, 1e-11);
  expect(solve(table).value).toBeCloseTo(0.5, 11);
});
