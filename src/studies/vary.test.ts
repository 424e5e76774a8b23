import fc from "fast-check";
import { expect, test } from "vitest";
import { FairfightError } from "../base/error.js";
import { rule } from "../rules/rule.js";
import { coin } from "./test-games.js";
import { parseVary } from "./vary.js";

const game = coin(
  {
    chance: rule.chance(0.5),
    number: rule.number(1),
    whole: rule.integer(1),
    capped: rule.integer(1, { min: 0, max: 1000 }),
    dice: rule.dice("d6"),
    flag: rule.flag(false),
    weapon: rule.oneOf("axe", { options: ["axe", "long-bow"] }),
  },
  () => 0.5,
);
const read = (name, text) => parseVary(game, { [name]: text })[0];

test.each([
  ["chance", "10%..90%:5%", { low: 0.1, high: 0.9, step: 0.05 }],
  ["chance", "0,1..0,5:0,1", { low: 0.1, high: 0.5, step: 0.1 }],
  ["chance", " 1 in 5 .. 1/2 ", { low: 0.2, high: 0.5 }],
  ["whole", "-3..-1", { low: -3, high: -1 }],
  ["number", ".5..2", { low: 0.5, high: 2 }],
])("%s=%s is a range", (name, text, range) => {
  expect(read(name, text).range).toEqual(range);
});

test.each([
  ["chance", "0.1,0.2", [0.1, 0.2]],
  ["chance", "0,0.5,1", [0, 0.5, 1]],
  ["chance", "10%,20%", [0.1, 0.2]],
  ["chance", "1/3,1/2", [1 / 3, 0.5]],
  ["chance", "0,1;0,2", [0.1, 0.2]],
  ["chance", "0,1, 0,2", [0.1, 0.2]],
  ["chance", "0, 1", [0, 1]],
  ["number", "1,2,3", [1, 2, 3]],
  ["whole", "8,10", [8, 10]],
  ["whole", "50,100", [50, 100]],
  ["whole", "10,5,20", [10, 5, 20]],
  ["capped", "1,500", [1, 500]],
  ["dice", "1d6,2D6 + 1, d8", ["1d6", "2d6+1", "d8"]],
  ["flag", "no,YES", [false, true]],
  ["weapon", "Long_Bow,axe", ["long-bow", "axe"]],
])("%s=%s is a list", (name, text, list) => {
  expect(read(name, text).list).toEqual(list);
});

test.each([
  ["chance", "0,1"],
  ["chance", "0,2"],
  ["chance", "0,5%"],
  ["chance", "0,1,0,2"],
  ["number", "1,5"],
  ["number", "1,5,2,5"],
  ["whole", "1,500"],
  ["whole", "1,000,2,000"],
])("the commas in %s=%s are not guessed at", (name, text) => {
  expect(() => read(name, text)).toThrow(/could separate values .* or be part of a number/);
});

test.each([
  ["whole", "5..1", /runs backward. Write 1\.\.5/],
  ["whole", "5..5", /is empty/],
  ["whole", "", /is empty/],
  ["whole", "1..", /both its ends/],
  ["whole", "1..5:0", /above 0/],
  ["whole", "1..5:0.5", /whole number/],
  ["chance", "0..1:5", /Did you mean 5%/],
  ["chance", "10..90%", /Did you mean 10%/],
  ["chance", "0...5", /two dots/],
  ["capped", "1..2000", /from 0 to 1000/],
  ["weapon", "axe..long-bow", /List its values/],
  ["chnace", "0..1", /Did you mean "chance"/],
])("%s=%s is refused", (name, text, message) => {
  expect(() => read(name, text)).toThrow(message);
});

test("any text gives values or a clean error", () => {
  const text = fc.string({ unit: fc.constantFrom(..."0159.,:;%/- e", "..") });
  const property = fc.property(fc.constantFrom(...Object.keys(game.rules)), text, (name, typed) => {
    try {
      const { range, list } = read(name, typed);
      return range === undefined ? list.length > 0 : range.low < range.high;
    } catch (error) {
      return error instanceof FairfightError;
    }
  });
  fc.assert(property, { seed: 1, numRuns: 3000 });
});
