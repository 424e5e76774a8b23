import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { FairfightError } from "./error.js";
import { parseChance, parseCount, parseFlag, parseInteger, parseNumber } from "./values.js";

const seeded = { seed: 1, numRuns: 3000 };

describe("values as people type them", () => {
  test.each([
    "1/5",
    "20%",
    "0.2",
    ".2",
    "0,2",
    ",2",
    "1 in 5",
    "1 IN 5",
    "2 out of 10",
    " 20 % ",
    "2e-1",
    "⅕",
    "２０％",
  ])("%s is one fifth", (typed) => expect(parseChance(typed)).toBe(0.2));

  test.each([
    ["1,000,000", 1e6],
    ["1 000", 1000],
    ["1\u202f000", 1000],
    ["1_000", 1000],
    ["1,234.5", 1234.5],
    ["1e6", 1e6],
    ["−3", -3],
    ["+3", 3],
    ["0,125", 0.125],
    ["12,5%", 0.125],
    ["-0", 0],
  ])("%s is %d", (typed, value) => expect(parseNumber(typed)).toBe(value));

  test.each([
    "",
    " ",
    "abc",
    "1/0",
    "0/0",
    "1/2/3",
    "0x10",
    "Infinity",
    "NaN",
    "1e999",
    "1,2,3",
    "1..2",
    "5%%",
    "1½",
    "10²",
  ])("%j is no number", (typed) => expect(() => parseNumber(typed, "speed")).toThrow(/^speed must be a number, not "/));

  test("a comma that can mean only one thing is read", () => {
    expect(["1 in 1,000", "3 out of 12,000", "12,125%"].map((typed) => parseChance(typed))).toEqual([
      0.001, 0.00025, 0.12125,
    ]);
    expect(() => parseChance("1/1,500")).toThrow("could be 1500 or 1.5");
  });

  test("a mark that could be a decimal point or a thousands separator is not guessed", () => {
    expect(() => parseNumber("1,500")).toThrow("could be 1500 or 1.5");
    expect(() => parseInteger("1.500")).toThrow("could be 1500 or 1.5");
    expect(parseNumber("1.500")).toBe(1.5);
    expect(parseCount("1,500")).toBe(1500);
  });

  test("a chance of 20 is asked about", () => {
    expect(() => parseChance("20")).toThrow("Did you mean 20%?");
    expect(() => parseChance("120%")).toThrow(/not "120%"\.$/);
  });

  test("flags", () => {
    expect(["yes", "Y", "ON", " true ", "1"].map((typed) => parseFlag(typed))).toEqual(Array(5).fill(true));
    expect(["no", "N", "Off", "FALSE", "0"].map((typed) => parseFlag(typed))).toEqual(Array(5).fill(false));
    expect(() => parseFlag("maybe")).toThrow('yes or no, not "maybe"');
  });
});

describe("laws", () => {
  test("any number reads back from its text", () => {
    const numbers = fc.double({ noNaN: true, noDefaultInfinity: true });
    fc.assert(
      fc.property(numbers, (value) => parseNumber(String(value)) === value),
      seeded,
    );
  });

  test("a percentage is the very number that its decimal is", () => {
    fc.assert(
      fc.property(
        fc.integer({ min: 0, max: 10_000 }),
        (part) => parseChance(`${part / 100}%`) === Number(`${part}e-4`),
      ),
      seeded,
    );
  });

  const pieces = fc.constantFrom(..."0 1 5 000 . , / % e - + _ in ½ ² ∞ yes".split(" "), " ", "\n", "9".repeat(400));
  const texts = fc.oneof(
    fc.array(pieces, { maxLength: 8 }).map((parts) => parts.join("")),
    fc.string({ unit: "binary" }),
  );

  test.each([
    ["number", parseNumber, Number.isFinite],
    ["whole number", parseInteger, Number.isSafeInteger],
    ["chance", parseChance, (value) => value >= 0 && value <= 1],
    ["flag", parseFlag, (value) => typeof value === "boolean"],
  ])("any text gives a %s or a short error", (_, parse, isSound) => {
    const isHandled = (text) => {
      try {
        return isSound(parse(text));
      } catch (error) {
        return error instanceof FairfightError && error.message.length < 500;
      }
    };
    fc.assert(fc.property(texts, isHandled), seeded);
  });
});
