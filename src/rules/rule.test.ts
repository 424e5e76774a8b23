import { expect, test } from "vitest";
import { rule } from "./rule.js";

const ROWS = [{ name: "Orc" }, { name: "Elf" }];

test.each([
  [() => rule.integer(3, { mxa: 9 }), /Unknown rule.integer option "mxa". Did you mean "max"\?/],
  [() => rule.chance(0.5, { step: 0.1 }), /"step".*\nChoose from: min, max, about/],
  [() => rule.dice("d6", { min: 2 }), /"min".*\nChoose from: about/],
  [() => rule.oneOf("axe", { option: ["axe"] }), /Did you mean "options"/],
  [() => rule.unit(ROWS, { default: "Elf" }), /"default".*\nChoose from: value, about/],
  [() => rule.integer(3, 1, 9), /rule.integer takes \{ min, max, about \} after its default, not 1/],
  [() => rule.flag(true, "Whether it rains"), /takes \{ about \}/],
  [() => rule.oneOf("axe", ["axe", "bow"]), /takes \{ options, about \}.*not a list/],
])("an option that a rule doesn't take is an error: %s", (declare, message) => {
  expect(declare).toThrow(message);
});

test("each kind takes its own options", () => {
  expect(rule.chance(0.5, { min: 0.1, about: "Luck" })).toMatchObject({ min: 0.1, max: 1, about: "Luck" });
  expect(rule.oneOf(2, { options: [1, 2], about: "Size" })).toMatchObject({ value: 2, options: [1, 2] });
  expect(rule.unit(ROWS, { value: "Elf", about: "Foe" })).toMatchObject({ value: "Elf", about: "Foe" });
});
