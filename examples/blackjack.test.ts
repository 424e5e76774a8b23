import { expect, test } from "vitest";
import { fairfightJson } from "../src/cli/test-runner.js";

// It goes through the command, whose loader merges the dealer's draws. The value is from a separate calculation.
test("perfect play loses 0.42 cents of each dollar", () => {
  const { method, measures } = fairfightJson("odds examples/blackjack.ts");
  expect(method).toBe("exact");
  expect(measures.won.mean).toBeCloseTo(-0.0041926097, 9);
}, 180_000);
