// The cases that a game must get right, as its author declares them.
import { isObject } from "../base/collections.js";
import { quote } from "../base/error.js";
import { nearestName } from "../base/names.js";
import type { Rules } from "../rules/rule.js";
import type { Game } from "./define-game.js";
import type { PlayerOptions } from "./players.js";
import type { RuleOptions } from "./resolve-rules.js";
import { findFaultInTargets, type Targets } from "./targets.js";

/** What it sets wins over what a question sets for all scenarios. */
export interface Scenario<R extends Rules = Rules, Outcome extends string = string>
  extends RuleOptions<R>,
    Pick<PlayerOptions, "strategy" | "rival" | "strategies"> {
  /** By default, the game's own. */
  targets?: Targets<Outcome>;
}

const PARTS: Record<string, string> = {
  preset: "string",
  rules: "object",
  strategy: "string",
  rival: "string",
  strategies: "object",
  targets: "object",
};

/** What is wrong with the shape of a game's `scenarios`. Their names and values are checked when they are asked about. */
export function findFaultInScenarios(game: Game): string | undefined {
  const { scenarios = {} } = game;
  if (Array.isArray(scenarios) || !Object.values(scenarios).every(isObject))
    return 'write the scenarios by name, as in scenarios: { novice: { strategy: "best:70%" } }.';
  for (const [name, scenario] of Object.entries(scenarios)) {
    const fault = findFaultInParts(game, scenario) ?? findFaultInTargets(game.outcomes, scenario.targets);
    if (fault !== undefined) return `in the scenario ${quote(name)}: ${fault}`;
  }
  return undefined;
}

function findFaultInParts({ rules, outcomes }: Game, scenario: Scenario): string | undefined {
  for (const [part, value] of Object.entries(scenario)) {
    if (value === undefined || (typeof value === PARTS[part] && value !== null)) continue;
    if (Object.hasOwn(PARTS, part))
      return `${part} must be ${PARTS[part] === "string" ? "a name" : "an object"}, not ${quote(value)}.`;
    const home = Object.hasOwn(rules, part) ? "rules" : outcomes.includes(part) && "targets";
    if (home) return `write ${home}: { ${part}: ${quote(value)} }.`;
    const meant = nearestName(part, Object.keys(PARTS));
    const mend = meant ? `Did you mean ${quote(meant)}?` : `It may have ${Object.keys(PARTS).join(", ")}.`;
    return `there is no ${quote(part)}. ${mend}`;
  }
  return undefined;
}
