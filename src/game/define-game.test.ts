import { odds, play, simulate } from "fairfight";
import { describe, expect, test } from "vitest";
import { scratchFolder, typeCheck } from "../cli/test-runner.js";
import { rule } from "../rules/rule.js";
import { defineGame } from "./define-game.js";

// Each `@ts-expect-error` is itself an error if the line under it type-checks.
const TYPED_GAMES = `
import { defineGame, type Fight, odds, rule, type RulesOf, type Turn } from "fairfight";

const rules = { health: rule.integer(3), weapon: rule.oneOf("axe", { options: ["axe", "bow"] }) };
type Rules = RulesOf<typeof rules>;
const outcomes = ["win", "lose"] as const;

class Brawl implements Fight {
  hp = 3;
  constructor(readonly rules: Rules) {}
  step({ dice }: Turn) { this.hp -= dice.roll("d4"); }
  outcome() { return this.hp > 0 ? undefined : "win"; }
}
class Misspelt {
  step() {}
  outcome() { return Math.random() ? "wn" : undefined; }
}

const game = defineGame({
  name: "class", rules, outcomes: ["win", "lose"], start: (rules) => new Brawl(rules),
  presets: { hard: { health: 1 } },
  strategies: { timid: (fight) => (fight.hp > 1 ? "stay" : "flee") },
});

defineGame({
  name: "plain", rules, outcomes: ["win", "lose"],
  start: (rules) => ({
    hp: rules.health,
    step({ dice }) { this.hp -= dice.roll("d4"); },
    outcome() {
      if (this.hp === 0) return "win";
      if (this.hp < 0) return "lose";
      return undefined;
    },
    choices() { return this.hp > 1 ? ["stay", "flee"] : []; },
    measures() { return { hp: this.hp }; },
  }),
  strategies: { timid: (fight) => (fight.hp > 1 ? "stay" : "flee") },
});

defineGame({
  name: "plain, without rules", outcomes: ["win"],
  start: () => ({ hp: 3, step({ dice }: Turn) { this.hp -= dice.roll("d4"); }, outcome() { return this.hp > 0 ? undefined : "win"; } }),
});

// @ts-expect-error
defineGame({ name: "outcome", outcomes, start: () => new Misspelt() });
// @ts-expect-error
defineGame({ name: "plain outcome", outcomes, start: () => ({ step() {}, outcome() { return "wn"; } }) });
// @ts-expect-error
defineGame({ name: "plain field", outcomes, start: () => ({ hp: 1, step() { this.hq--; }, outcome: () => undefined }) });
// @ts-expect-error
defineGame({ name: "rule", rules, outcomes, start: (rules) => (rules.helth, new Brawl(rules)) });
// @ts-expect-error
defineGame({ name: "preset", rules, outcomes, start: (rules) => new Brawl(rules), presets: { hard: { helth: 1 } } });
// @ts-expect-error
defineGame({ name: "option", rules, outcomes, start: (rules) => new Brawl(rules), presets: { hard: { weapon: "ax" } } });
// @ts-expect-error
defineGame({ name: "write", rules, outcomes, start: (rules) => (rules.health--, new Brawl(rules)) });

const report = await odds(game, { rules: { health: 2 } });
report.outcomes.win.probability + report.rules.health;
// @ts-expect-error
report.outcomes.wn;
// @ts-expect-error
odds(game, { rules: { helth: 2 } });
`;

test("the types accept classes and plain objects, and reject a wrong outcome or rule name", () => {
  expect(typeCheck(scratchFolder({ "games.ts": TYPED_GAMES }), ["games.ts"])).toBe("");
});

test.each([odds, simulate, play])("the library wants a game, not its name, in %o", async (ask) => {
  await expect(ask("barrel")).rejects.toThrow('or from "fairfight/games", not "barrel"');
});

describe("a definition that nothing type-checked", () => {
  const sound = { name: "brawl", rules: { hit: rule.chance(0.5) }, outcomes: ["win"], start: () => ({}) };

  test.each([
    [{ name: undefined }, "needs a name"],
    [{ outcomes: [] }, "list of outcomes"],
    [{ outcomes: ["win", "win"] }, '"win" is listed twice'],
    [{ start: undefined }, "needs a start"],
    [{ rules: { hit: 0.5 } }, "declare the rule hit with its kind, as in rule.chance(0.5)"],
    [{ rules: { wild: false } }, "as in rule.flag(false)"],
    [{ goal: { maximise: "win" } }, "maximise"],
    [{ gaol: { maximize: "win" } }, 'there is no "gaol". Did you mean "goal"?'],
    [{ strategy: {} }, 'Did you mean "strategies"?'],
    [{ maximize: "win" }, 'goal: { maximize: "win" }'],
    [{ measures: () => ({}) }, "measures() belongs to the fight"],
    [{ about: 3 }, "about must be a string, not 3"],
    [{ presets: null }, "presets must be an object"],
    [{ start: class {} }, "(rules) => new Brawl(rules)"],
    [{ strategies: { best: () => 1 } }, '"best" is built in'],
    [{ presets: { hard: { hot: 1 } } }, 'Preset "hard": Unknown rule "hot". Did you mean "hit"?'],
    [{ presets: { hard: { hit: 60 } } }, "Did you mean 60%?"],
  ])("is refused with %j", (change, message) => {
    expect(() => defineGame({ ...sound, ...change })).toThrow(message);
  });

  test("may be another game's, or carry notes of its own", () => {
    expect(defineGame({ ...defineGame(sound), name: "copy", title: "A copy", version: 2 }).name).toBe("copy");
  });
});
