import { expect, test } from "vitest";
import { isSheet } from "./sheet-input.js";

test.each([
  ["name\thp\r\nKnight\t20\r\n", true],
  ["\thp\nKnight\t20\nMage\t8", true],
  ["\tthis.hp--;\n\tthis.round++;", false],
  ["hp = 1;\t// one\nhit = 2;\t// two", false],
  ["a, b\nc, d", false],
  ["Knight\t20", false],
])("pasted text %j is a sheet: %s", (text, expected) => {
  expect(isSheet(text)).toBe(expected);
});
