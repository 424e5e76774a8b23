import { expect, test } from "vitest";
import { odds } from "../evaluate/odds.js";
import { expectRelative, gameOf } from "../evaluate/test-games.js";

test.each([65_535, 65_536, 70_000])("a position that %i others lead to gets the chance of them all", async (ways) => {
  const game = gameOf((_, dice) => ({
    door: dice.between(1, ways),
    step({ dice }) {
      if (this.door === 0) this.result = dice.chance(0.3) ? "win" : "lose";
      this.door = 0;
    },
    outcome() {
      return this.result;
    },
  }));
  const { outcomes, measures, states } = await odds(game, { exact: true });
  expect(states).toBe(ways + 1);
  expectRelative(outcomes.win.probability, 0.3);
  expectRelative(measures.steps.mean, 2);
});
