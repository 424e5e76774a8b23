import { expect, test } from "vitest";
import { rule } from "../rules/rule.js";
import { defineGame } from "./define-game.js";
import { resolveRules } from "./resolve-rules.js";

const game = defineGame({
  name: "brawl",
  rules: {
    heroHealth: rule.integer(12, { min: 1, max: 100 }),
    heroHit: rule.chance(0.6),
    damage: rule.dice("1d6"),
    armed: rule.flag(false),
    weapon: rule.oneOf("longBow", { options: ["longBow", "axe"] }),
    bonus: rule.oneOf(1, { options: [1, -1] }),
  },
  presets: { veryHard: { heroHealth: 3, heroHit: 0.1 } },
  check: ({ armed, weapon }) => (weapon === "axe" && !armed ? "An axe needs armed=yes." : undefined),
  outcomes: ["win"],
  start: () => ({ step() {}, outcome: () => "win" }),
});

test("given values win over the preset's, and those over the defaults", () => {
  const rules = resolveRules(game, { preset: "very-hard", rules: { heroHit: "1 in 4" } });
  expect(rules).toEqual({ heroHealth: 3, heroHit: 0.25, damage: "1d6", armed: false, weapon: "longBow", bonus: 1 });
  expect(Object.isFrozen(rules)).toBe(true);
});

test("names ignore case, dashes and underscores, but a number keeps its sign", () => {
  const rules = { "HERO-HEALTH": "7", Damage: "2D6 + 3", armed: "on", weapon: "long_bow", bonus: "-1" };
  expect(resolveRules(game, { rules })).toMatchObject({ heroHealth: 7, damage: "2d6+3", weapon: "longBow", bonus: -1 });
});

test.each([
  [{ heroHelth: 3 }, 'Unknown rule "heroHelth". Did you mean "heroHealth"?'],
  [{ constructor: 3 }, 'Unknown rule "constructor".'],
  [{ heroHealth: 0 }, "heroHealth must be from 1 to 100, not 0."],
  [{ heroHealth: "2.5" }, 'heroHealth must be a whole number, not "2.5".'],
  [{ heroHealth: [1] }, "heroHealth needs a single value such as 12, not a list."],
  [{ heroHit: 0.1, hero_hit: 0.2 }, "heroHit is given twice"],
  [{ damage: "2x6" }, 'damage: can\'t read the dice "2x6"'],
  [{ weapon: "ax" }, 'Did you mean "axe"?'],
  [{ weapon: "axe" }, "An axe needs armed=yes."],
])("%j is refused", (rules, message) => {
  expect(() => resolveRules(game, { rules })).toThrow(message);
});
