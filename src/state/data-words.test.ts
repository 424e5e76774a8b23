import { expect, test } from "vitest";
import { wordsOf } from "./data-words.js";

const textOf = (data) => String(wordsOf(data));

test("small views that differ in any way have different words", () => {
  const atoms = [0, 1, 2, 3, -1, 0.5, Number.NaN, "", "1", "a", "b", "true", true, false, null, undefined, [], {}];
  const pairs = atoms.flatMap((a) => atoms.flatMap((b) => [[a, b], { a, b }, { a: { b: a }, c: b }, [[a], b]]));
  const views = [...atoms, ...pairs, ...pairs.flatMap((mine) => atoms.map((theirs) => ({ mine, theirs })))];
  expect(new Set(views.map(textOf)).size).toBe(views.length);
});

test("the order of fields, a list that is held twice and the sign of zero make no difference", () => {
  const hand = [1, 2];
  expect(textOf({ a: hand, b: hand, c: -0 })).toBe(textOf({ c: 0, b: [1, 2], a: [1, 2] }));
});
