import { expect, test } from "vitest";
import { fairfight, scratchFolder } from "../cli/test-runner.js";

function odds(strategy) {
  const cwd = scratchFolder({
    "game.js": `import { defineGame, rule } from "fairfight";
      export default defineGame({ name: "game", outcomes: ["win", "lose"], rules: { greed: rule.integer(1), chance: rule.chance(1) },
        strategies: { mine: ${strategy} },
        start: (rules) => ({ rules, result: undefined, choices: () => ["win", "lose"],
          step({ choice }) { this.result = choice; }, outcome() { return this.result; } }) });`,
  });
  return fairfight("odds game.js --strategy mine", { cwd });
}

test.each([
  '(fight, r) => (r.greed > 0 ? "win" : "lose")',
  'function ({ result }, { greed }) { return greed ? "win" : "lose"; }',
])("a strategy that takes the dice for the rules is refused: %s", (strategy) => {
  const { status, stderr } = odds(strategy);
  expect([status, stderr]).toEqual([2, expect.stringMatching(/game\.js:3: .*reads greed from its second argument/)]);
});

test("one that reads the rules from the fight, and rolls, is not", () => {
  expect(
    odds('(fight, dice) => (fight.rules.greed && dice.chance(fight.rules.chance) ? "win" : "lose")').stdout,
  ).toMatch(/win +100%/);
});
