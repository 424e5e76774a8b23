import { FairfightError } from "../../base/error.js";
import { describeGuess } from "../../format/roster.js";
import type { Game } from "../../game/define-game.js";
import type { Goal } from "../../game/goal.js";
import { seatsThatChoose, strategiesIn, strategyNames } from "../../game/players.js";
import { hasTargets, type TargetValue } from "../../game/targets.js";
import { rostersOf } from "../../rules/cells.js";
import { contendersIn } from "../../rules/contenders.js";
import type { Rules, RuleValues } from "../../rules/rule.js";
import { parseRuleValues } from "../../rules/rule-values.js";

/** All that the page knows of a game. Plain data, so that it can leave the worker. */
export interface GameDescription {
  name: string;
  about?: string;
  rules: Rules;
  /** Groups of chances that must sum to 100%. */
  sums: readonly (readonly string[])[];
  /** Two of its rules name the units in its two seats. */
  hasMatchups: boolean;
  /** For each sheet whose letters had to be guessed, a note that says so. */
  guesses: string[];
  outcomes: string[];
  /** The names of those that may have decisions. */
  seats: string[];
  /** The rule values that each preset sets. */
  presets: Record<string, RuleValues>;
  /** `best`, `random` and the game's own. */
  strategies: string[];
  goal?: Goal;
  /** Each as it would be typed. */
  targets: [name: string, wanted: string][];
  /** `players` are the strategies that it names. */
  scenarios: { name: string; hasOwnTargets: boolean; players: string[] }[];
  /** The game has any, or one of its scenarios. */
  hasTargets: boolean;
  playAgain?: string;
}

export function describeGame(game: Game): GameDescription {
  const { name, about, rules, goal, playAgain } = game;
  const presets = Object.entries(game.presets).map(([preset, values]) => [preset, parseRuleValues(rules, values)]);
  return {
    name,
    about,
    rules,
    sums: game.sums ?? [],
    hasMatchups: contendersIn(rules) !== undefined,
    guesses: rostersOf(rules).flatMap(({ sheet }) => describeGuess(sheet) ?? []),
    outcomes: [...game.outcomes],
    seats: seatNames(game),
    presets: Object.fromEntries(presets),
    strategies: strategyNames(game),
    goal,
    targets: Object.entries(game.targets ?? {}).flatMap(([name, wanted]) =>
      wanted === undefined ? [] : [[name, typedTarget(wanted)]],
    ),
    scenarios: Object.entries(game.scenarios ?? {}).map(([name, scenario]) => ({
      name,
      hasOwnTargets: hasTargets(scenario),
      players: strategiesIn(scenario),
    })),
    hasTargets: [game, ...Object.values(game.scenarios ?? {})].some(hasTargets),
    playAgain,
  };
}

/** None if no fight can start: each view reports that fault for itself. */
function seatNames(game: Game): string[] {
  try {
    return seatsThatChoose(game).map((seat) => game.seatNames[seat]);
  } catch (error) {
    if (error instanceof FairfightError) return [];
    throw error;
  }
}

function typedTarget(wanted: TargetValue): string {
  return typeof wanted === "object" ? `${wanted.low ?? ""}..${wanted.high ?? ""}` : String(wanted);
}
