import fc from "fast-check";
import { expect, test } from "vitest";
import { FairfightError } from "../base/error.js";
import { parseNotation } from "./notation.js";
import { SeededDice } from "./seeded-dice.js";

const seeded = { seed: 1, numRuns: 3000 };
const plain = { sign: 1, count: 1, explodes: false, keep: 1, keepsHighest: true };

test.each([
  ["d%", 0, [{ sides: 100 }]],
  ["2D6 + 3", 3, [{ count: 2, keep: 2, sides: 6 }]],
  ["1 d 20 − 1", -1, [{ sides: 20 }]],
  ["d20+-2", -2, [{ sides: 20 }]],
  ["5-d4", 5, [{ sign: -1, sides: 4 }]],
  ["4d6dl1", 0, [{ count: 4, keep: 3, sides: 6 }]],
  ["4d6dh", 0, [{ count: 4, keep: 3, sides: 6, keepsHighest: false }]],
  ["2d20kl1", 0, [{ count: 2, sides: 20, keepsHighest: false }]],
  ["10d10!kh5", 0, [{ count: 10, keep: 5, sides: 10, explodes: true }]],
])("reads %s", (typed, constant, groups) => {
  expect(parseNotation(typed)).toMatchObject({ constant, groups: groups.map((group) => ({ ...plain, ...group })) });
});

test.each([
  ["", "write sums and differences"],
  ["2d6+", "write sums and differences"],
  ["2d6*2", "write sums and differences"],
  ["2d6 3", "a + or - is missing"],
  ["d6 d6", "write sums and differences"],
  ["d6²", "a + or - is missing"],
  ["d0", "from 1 to 1,000,000 sides"],
  ["d1!", "explode forever"],
  ["2d6kh3", "can't keep 3 of 2"],
  ["99999999999d6", "limit is 100,000 dice"],
  ["1+".repeat(1000), "limit is 1,000 characters"],
])("refuses %j", (typed, fault) => {
  expect(() => parseNotation(typed)).toThrow(fault);
});

test("any text gives dice that roll a whole number and read back the same, or a short error", () => {
  const pieces = fc.constantFrom(..."0 1 2 6 10 d D % ! k kh kl dl dh + - − . (".split(" "), " ", "9".repeat(400));
  const texts = fc.oneof(
    fc.array(pieces, { maxLength: 8 }).map((parts) => parts.join("")),
    fc.stringMatching(/^([+-]?\d{0,2}d(\d{1,3}|%)!?((kh|kl|dh|dl)\d?)?){1,3}$/),
    fc.string({ unit: "binary" }),
  );
  const dice = new SeededDice(1);
  let read = 0;
  const law = fc.property(texts, (text) => {
    try {
      expect(parseNotation(parseNotation(text).text)).toEqual(parseNotation(text));
      read++;
      return Number.isSafeInteger(dice.roll(text));
    } catch (error) {
      return error instanceof FairfightError && error.message.length < 500;
    }
  });
  fc.assert(law, seeded);
  expect(read).toBeGreaterThan(300);
});
