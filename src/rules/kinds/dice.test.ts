import { expect, test } from "vitest";
import { dice } from "./dice.js";

test.each([
  ["1d6+1", ["1d6", "1d6+2"]],
  ["3+d6", ["d6+2", "d6+4"]],
  ["10d6", ["10d6-4", "10d6+4"]],
  ["4d6kh3", ["4d6kh3-1", "4d6kh3+1"]],
  ["2d6-2", ["1d6-2", "2d6-1"]],
  ["d6-1", ["d6"]],
  ["d20-d4", ["d20-d4-1", "d20-d4+1"]],
  ["5", ["4", "6"]],
])("%s is nudged to %j", (text, nudges) => {
  expect(dice.nudges(text, {})).toEqual(nudges);
});

test("the usual values rise by half a point, to three times the mean, and never heal", () => {
  const ladder = dice.usualValues("1d6", {}, 20);
  expect(ladder.slice(0, 5)).toEqual(["1d6-1", "1d6", "1d6+1", "2d4", "1d6+2"]);
  expect(ladder.at(-1)).toBe("1d6+7");
});

test("a range is no value for dice", () => {
  expect(() => dice.parse("2-7", {}, "damage")).toThrow("Write 1d6+1, or -5.");
});
