import { expect, test } from "vitest";
import { withUsableAdvice } from "./audience.js";

test.each([
  ["Only 2.5% were played. Ask for more with --games.", "Only 2.5% were played."],
  ['Too many states. "odds --exact" takes longer.\nA field grows.', "Too many states.\nA field grows."],
  ['It was improving. "fairfight train" gives it longer.', "It was improving."],
  ["The game threw Error: no --hard mode. Sorry.", "The game threw Error: no --hard mode. Sorry."],
  ["It never ends. Check outcome().", "It never ends. Check outcome()."],
])("in the app, an author reads %j as %j", (message, shown) => {
  expect(withUsableAdvice(message, true)).toBe(shown);
});
