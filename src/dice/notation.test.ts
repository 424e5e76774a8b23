import fc from "fast-check";
import { expect, test } from "vitest";
import { FairfightError } from "../base/error.js";
import { parseNotation } from "./notation.js";
import { SeededDice } from "./seeded-dice.js";

const seeded = { seed: 1, numRuns: 3000 };
const meaning = (typed) => parseNotation(typed).term;

test.each([
  ["2D6 + 3", "2d6+3"],
  ["1 d 20 − 1", "d20-1"],
  ["d20+-2", "d20-2"],
  ["d%", "1d100"],
  ["4d6d1", "4d6kh3"],
  ["4d6 dl", "4d6k3"],
  ["4d6dh", "4d6kl3"],
  ["1d4 [Bless 2] + 3[str]", "d4+3"],
  ["d6!", "d6!!=6"],
  ["d6!5", "d6!!=5"],
  ["5d10 ≥ 8", "5d10>=8"],
  ["5d10rocs>=8", "5d10ro1>=8"],
  ["5d10rr1cs>=8", "5d10rr1>=8"],
  ["5d6kh3dh1", "5d6dl2dh1"],
  ["2d6ro", "2d6ro<=1"],
  ["2 × ２d6", "2*(2d6)"],
  ["max(1, d4-1)", "{1,d4-1}kh1"],
])("%s means %s", (typed, plain) => {
  expect(meaning(typed)).toEqual(meaning(plain));
});

test("the text is tidied, but for its labels", () => {
  expect(parseNotation(" 1D4 [Holy Fire] + -1").text).toBe("1d4[Holy Fire]-1");
});

test.each([
  ["", "it needs a number"],
  ["2d6+", "at the end: it needs a number"],
  ["2d6+str", 'at "str": it needs a number'],
  ["2d6 sf", 'at "sf": it should go on'],
  ["2d6 3", 'at "6 3": a + or - is missing'],
  ["8d6 d4", "a + or - is missing"],
  ["d6²", "a + or - is missing"],
  ["1+2d", 'at "2d": a d needs its number of sides'],
  ["1+d0", 'at "d0": a die has from 1 to 1,000,000 sides'],
  ["d1!", "explode forever"],
  ["d6x>=1", "explode forever"],
  ["d6x>=7", "no such face"],
  ["9d1000000x>=2", "100,000 explosions"],
  ["d6rr<=6", "rerolled forever"],
  ["d6ro1!", `at "!": dice that explode can't also be rerolled`],
  ["4d6kh3ro1", 'at "ro1": modifiers come once each, in this order'],
  ["2d6kh3", `at "kh3": it can't keep 3 of 2`],
  ["{4d6}kh1", "rolls to choose among"],
  ["d20+5>=15", 'at ">=15": a count of successes goes right after its dice'],
  ["5d10>=", "needs a whole number"],
  ["(d6+1", "a ) is missing"],
  ["floor(6/(d6-1))", "divide by zero"],
  ["floor(6/d6+1)", "a floor or ceil of its own"],
  ["d6*1000000000*1000000000", "too large"],
  ["99999999999d6", "limit is 100,000 dice"],
  ["1+".repeat(1000), "limit is 1,000 characters"],
])("refuses %j", (typed, fault) => {
  expect(() => parseNotation(typed)).toThrow(fault);
});

test.each([
  ["4d6!kh3+1", ["4d6!!kh3+1", "4d6xkh3+1"]],
  ["4d6!d1", ["4d6!!d1", "4d6xd1"]],
  ["5d10!cs>=8", ["5d10!!", "5d10!!cs>=8", "5d10xcs>=8"]],
  ["1d20cs>=19+5", ["1d20+5", "1d20>=19+5"]],
  ["1d20cs>19cf<2+5", ["1d20+5", "1d20>=20+5"]],
  ["2d20kh1cs20", ["2d20kh1", "2d20kh1=20"]],
  ["d20ro1cs>=19", ["d20ro1", "d20ro1>=19"]],
  ["10d10!!kh5cs=10", ["10d10!!kh5", "10d10!!kh5=10"]],
  ["4d6kh3dl1", ["4d6kh2", "4d6kh3"]],
  ["4d6dl1dl1+2", ["4d6kh2+2", "4d6kh3+2"]],
  ["5d6dh1kh3", ["5d6dl1dh1", "5d6dl2dh1"]],
  ["3d20kh2kl1", ["3d20dl1dh1", "3d20kh0"]],
  ["{d4,d6,d8}kl2dh1", ["{d4,d6,d8}kl1", "{d4,d6,d8}kl2"]],
  ["5d10!>=8", ["5d10x>=8", "5d10!!cs>=8", "5d10xcs>=8"]],
  ["5d10>7", ["5d10>=7", "5d10>=8"]],
  ["2d6ro<3", ["2d6ro<=3", "2d6ro<=2"]],
  ["3d6r1", ["3d6ro1", "3d6rr1"]],
  ["2d6r<3", ["2d6ro<=2", "2d6rr<=3"]],
  ["8d6/2", ["floor(8d6/2)", "ceil(8d6/2)"]],
  ["2d6*1.5", ["floor(2d6*1.5)", "ceil(2d6*1.5)"]],
  ["2d6x10", ["2d6*10"]],
  ["2d6x5", ["2d6*5", "2d6x=5"]],
])("%s is refused, with a spelling for each reading", (typed, spellings) => {
  let message = "";
  try {
    parseNotation(typed, "damage");
  } catch (error) {
    message = error.message;
  }
  expect(message).toMatch(/^damage: can't read the dice/);
  for (const spelling of spellings) {
    expect(message).toContain(`\n  ${spelling}  `);
    expect(parseNotation(spelling).text).toBe(spelling);
  }
});

test("any text gives dice that roll a whole number and read back the same, or a short error", () => {
  const pieces = fc.constantFrom(
    ..."0 1 2 6 10 d D % ! k kh kl dl dh + - − . ( ) { } , * / floor( x ro rr >= < cs min f [a]".split(" "),
    " ",
    "9".repeat(400),
  );
  const texts = fc.oneof(
    fc.array(pieces, { maxLength: 8 }).map((parts) => parts.join("")),
    fc.stringMatching(/^([+-]?\d{0,2}d(\d{1,3}|%)(!!|x)?((kh|kl|dh|dl)\d?)?){1,3}$/),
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
