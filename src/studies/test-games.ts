// For tests: games whose odds have a closed form.
import { defineGame, type Game } from "../game/define-game.js";
import type { Turn } from "../game/fight.js";
import { type Rules, type RulesOf, rule } from "../rules/rule.js";

export interface CoinOptions<R extends Rules> {
  /** Adds this many states that change nothing, so that the game counts as too large to solve at every point. */
  ballast?: number;
  check?(rules: RulesOf<R>): string | undefined;
}

/** One toss, won with whatever chance `chanceOf` gives. */
export function coin<R extends Rules>(
  rules: R,
  chanceOf: (rules: RulesOf<R>) => number,
  { ballast = 1, check }: CoinOptions<R> = {},
): Game<R, "win" | "lose"> {
  return defineGame({
    name: "coin",
    rules,
    outcomes: ["win", "lose"],
    check,
    start: (values, dice) => ({
      ballast: dice.between(1, ballast),
      result: undefined as "win" | "lose" | undefined,
      step({ dice }: Turn): void {
        this.result = dice.chance(chanceOf(values)) ? "win" : "lose";
      },
      outcome() {
        return this.result;
      },
    }),
  });
}

/** Pass `gates` gates in a row, with both a dodge and a parry at each. With q = dodge × parry, a win is q^gates. */
export const gauntlet = defineGame({
  name: "gauntlet",
  rules: { dodge: rule.chance(0.2), parry: rule.chance(0.3), gates: rule.integer(60, { min: 1, max: 200 }) },
  outcomes: ["win", "lose"],
  start: (rules) => ({
    passed: 0,
    isDead: false,
    step({ dice }: Turn): void {
      if (dice.chance(rules.dodge) && dice.chance(rules.parry)) this.passed++;
      else this.isDead = true;
    },
    outcome() {
      return this.isDead ? "lose" : this.passed === rules.gates ? "win" : undefined;
    },
    measures() {
      return { passed: this.passed };
    },
  }),
});

/** The first to hit wins. With either = hero + troll − hero × troll, a win is hero / either, in 1 / either steps. */
export const shootout = defineGame({
  name: "shootout",
  rules: { hero: rule.chance(0.6), troll: rule.chance(0.4) },
  outcomes: ["win", "lose"],
  start: (rules) => ({
    result: undefined as "win" | "lose" | undefined,
    step({ dice }: Turn): void {
      if (dice.chance(rules.hero)) this.result = "win";
      else if (dice.chance(rules.troll)) this.result = "lose";
    },
    outcome() {
      return this.result;
    },
  }),
});

/** Choose the sword or the bow, then toss for it. The best play wins with the larger chance. */
export const armory = defineGame({
  name: "armory",
  rules: { sword: rule.chance(0.2), bow: rule.chance(0.3), ballast: rule.integer(1) },
  outcomes: ["win", "lose"],
  strategies: { archer: () => "bow", knight: () => "sword" },
  faceUp: true,
  start: (rules, dice) => ({
    ballast: dice.between(1, rules.ballast),
    result: undefined as "win" | "lose" | undefined,
    choices: () => ["sword", "bow"],
    step({ dice, choice }: Turn): void {
      this.result = dice.chance(choice === "sword" ? rules.sword : rules.bow) ? "win" : "lose";
    },
    outcome() {
      return this.result;
    },
  }),
});
