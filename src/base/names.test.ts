import { expect, test } from "vitest";
import { nearestName } from "./names.js";

test.each([
  ["int", "integer"],
  ["unti", "unit"],
  ["chanse", "chance"],
  ["boolean", undefined],
])("%s is a slip for %s", (typed, meant) => {
  expect(nearestName(typed, ["unit", "chance", "integer"])).toBe(meant);
});
