import { writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { scratchFolder } from "../cli/test-runner.js";
import { rule } from "../rules/rule.js";
import { readRulesFile, rulesFileText } from "./rules-file.js";

const rules = {
  gunHit: rule.chance(0.5),
  food: rule.integer(80),
  speed: rule.number(1),
  armed: rule.flag(true),
  damage: rule.dice("d6"),
  motto: rule.text(""),
};

const read = (content) => readRulesFile(join(scratchFolder({ "mes règles": content }), "mes règles"), rules);

test.each([
  ["clean YAML", "gunHit: 0.2\nfood: 1000000\narmed: false\ndamage: 2d6+3\n"],
  ["typed values", "gunHit: 0,2\nfood: 1,000,000\narmed: no\ndamage: 2D6 + 3"],
  ["a Windows file", "\ufeff# Règles\r\nGun-Hit: 1/5 # rare\r\n\r\nFOOD: 1e6\r\narmed: OFF\r\ndamage: '2d6+3'\r\n"],
  ["pasted text", "---\ngun hit:\u00a020 %\rfood:\t1 000 000\rarmed: n\rdamage: 2d6+3\r"],
  ["clean JSON", '{"gunHit":0.2,"food":1000000,"armed":false,"damage":"2d6+3"}'],
  [
    "edited JSON",
    '// mine\n{\n\t"gunHit": "1 in 5", // rare\n\t"food": 1e6, /* a\nlot */ "armed": false,\n\t"damage": "2d6+3",\n}',
  ],
])("reads %s", (_, content) => {
  expect(read(content)).toEqual({ gunHit: 0.2, food: 1e6, armed: false, damage: "2d6+3" });
});

test("text stays as it was typed", () => {
  expect(["motto: 007", "motto: no", '{"motto": "a // b"}'].map((content) => read(content).motto)).toEqual([
    "007",
    "no",
    "a // b",
  ]);
});

test.each([
  ["{motto: 'a//b'}", "a//b"],
  ["{motto: 'it''s /* b */' // it's mine\n}", "it's /* b */"],
  ["{\nmotto: http://a//b # don't\n, armed: true// yes\n}", "http://a//b"],
  ["{\nmotto: it's // Ann's\n}", "it's"],
  ["motto: 'null'", "null"],
  ["motto: !!str null", "null"],
  ["damage: &same d8\nmotto: *same", "d8"],
  ["motto: # none yet", ""],
])("reads the text in %j", (content, motto) => {
  expect(read(content).motto).toBe(motto);
});

test.each([
  ['{"motto": null}', "règles:1: motto is null, which is no value."],
  ["motto: ~", "motto is ~, which is no value."],
  ["motto: *x", "The value of motto starts with *"],
  ["motto: !foo", "starts with !"],
  ["motto: ! foo", "starts with !"],
  ["motto: !foo bar", "starts with !"],
  ["motto: &foo bar", "starts with &"],
  ["motto: #ff0000", "starts with #"],
  ["motto: >", "starts with >"],
  ["damage: {d4,d6}kh1", "Put quotes around"],
  ["food: 1\n\nFood: 2", "règles:3: The rule food is given twice, here and on line 1."],
  ['{\n"food": 1,\n"food": 1\n}', "règles:3: The rule food is given twice"],
  ["# a\r\nfod: 1", 'règles:2: Unknown rule "fod". Did you mean "food"?'],
  ["food: 1\ngunHit: 20", 'règles:2: gunHit must be a chance from 0 to 1 (0% to 100%), not "20". Did you mean 20%?'],
  ["food: 1,000", 'règles:1: food is unclear: "1,000" could be 1000 or 1.'],
  ["food:", 'règles:1: food must be a number, not "".'],
  ["food: [1, 2]", "règles:1: food needs a single value"],
  ["food=1", "règles:1: This is not a list of rules"],
  ["{ gunHit: 0,2 }", 'règles:1: A comma cuts a number in two, before "2"'],
  ["food: 1\ngunHit:0.5", 'règles:2: Can\'t read "gunHit:0.5".\nWrite one rule a line, with a colon and a space'],
  ["food: 1\n\tgunHit: 0.5", "règles:2: This line starts with a tab."],
  ['{"food": 1\n"gunHit": 0.5}', "Put a comma between rules"],
  ['{"food": 1,\n', "Can't read the end of the file."],
  ["food: 1\n  speed: 2", "règles:1: "],
  ["food: 1\n---\nfood: 2", "règles:2: "],
  ["[".repeat(50_000), "lists within lists"],
  ["- ".repeat(40_000), "lists within lists"],
  ["a: ".repeat(30_000), "lists within lists"],
  ["#".repeat(100_001), "too large"],
  [Buffer.from("\ufefffood: 1", "utf16le"), "not UTF-8"],
])("refuses file %#", (content, message) => {
  expect(() => read(content)).toThrow(message);
});

test.each(["out.yaml", "out.json"])("%s reads back to the values written", (name) => {
  const path = join(scratchFolder(), name);
  const values = fc.record({
    gunHit: fc.oneof(
      fc.double({ min: 0, max: 1, noNaN: true }),
      fc.nat(300).map((part) => part / 300),
    ),
    food: fc.maxSafeInteger(),
    speed: fc.oneof(
      fc.double({ noNaN: true, noDefaultInfinity: true }).map((speed) => speed + 0),
      fc.constant(1.125),
    ),
    armed: fc.boolean(),
    damage: fc.constantFrom("d%", "3", "-d6!"),
    motto: fc.oneof(fc.string(), fc.constantFrom("é\n#", "null", " a\u00a0b")),
  });
  const law = fc.property(values, (written) => {
    writeFileSync(path, rulesFileText(path, rules, written, "Found by\nbalance"));
    expect(readRulesFile(path, rules)).toEqual({ ...written });
  });
  fc.assert(law, { seed: 1, numRuns: 300 });
});
