import { expect, test } from "vitest";
import { compileDraft } from "../../load/draft.js";
import { EXAMPLES, summaryOf } from "./examples.js";

test.each([...EXAMPLES.values()])("the editor finds all that the example $name imports", async ({ code, sheets }) => {
  expect((await compileDraft(code, sheets)).files).toHaveLength(1 + Object.keys(sheets).length);
});

test.each([...EXAMPLES.values()])("the example $name opens with a sentence about it", ({ code }) => {
  expect(summaryOf(code)).toMatch(/^[^/]{10,}$/);
});
