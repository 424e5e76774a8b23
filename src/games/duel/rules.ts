import { type RulesOf, rule } from "fairfight";
import { readPattern } from "./pattern.js";
import { TACTIC_NAMES, WARM_UP } from "./tactics/create-tactic.js";

export const MOST_ROUNDS = 100;

/** The values that a count can take in one bout. Keys are numbers in this base. */
export const COUNTS = MOST_ROUNDS + 1;

export const rules = {
  rounds: rule.integer(10, { min: 1, max: MOST_ROUNDS, about: "Strikes in a bout" }),
  high: rule.chance(1 / 3, { about: "Chance that a mix strikes high" }),
  medium: rule.chance(1 / 3, { about: "Chance that a mix strikes medium" }),
  low: rule.chance(1 / 3, { about: "Chance that a mix strikes low" }),
  attacker: rule.oneOf("mix", {
    options: ["mix", "pattern", "human"],
    about: "Who strikes: the three chances, the pattern, or you",
  }),
  pattern: rule.text("hhml", { about: "The strikes that a pattern repeats: h, m and l" }),
  defender: rule.oneOf("adaptive", { options: TACTIC_NAMES, about: "How the defender picks its guard" }),
  warmUp: rule.integer(WARM_UP, { min: 1, max: MOST_ROUNDS, about: "Rounds before an adaptive defender adapts" }),
};

export type DuelRules = RulesOf<typeof rules>;

export function checkPattern({ pattern }: { pattern: string }): string | undefined {
  if (readPattern(pattern) !== undefined) return undefined;
  return `pattern must be made of h, m and l (high, medium and low), as in hhml, not ${JSON.stringify(pattern)}.`;
}
