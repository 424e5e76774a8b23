import { expect, test } from "vitest";
import { stripTypes } from "./strip-types.js";

test.each(["() =>", "(a) =>", "(a: A, { b }: B): Fight<'win'> =>", "async (a) =>", "a =>", "(a) => (b) =>"])(
  "a syntax error inside %s is at its own line",
  (head) => {
    const code = `define({\n  start: ${head} ({\n    step() {\n      x = ) ;\n    },\n  }),\n});`;
    expect(() => stripTypes(code)).toThrow(/^Unexpected token \(4:/);
  },
);
