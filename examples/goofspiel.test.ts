import { odds } from "fairfight";
import { expect, test } from "vitest";
import goofspiel from "./goofspiel.js";

test.each([2, 3, 4])("with %d cards, neither side has the better of a symmetric game", async (cards) => {
  const { method, measures } = await odds(goofspiel, { rules: { cards } });
  expect(method).toBe("exact");
  expect(measures.outcomeScore.mean).toBeCloseTo(0.5, 12);
});

test("a rival who matches the prize is outbid by one, and wins only the highest", async () => {
  const { outcomes } = await odds(goofspiel, { rules: { cards: 4 }, rival: "match-the-prize" });
  expect(outcomes.win.probability).toBe(1);
});
