import { FairfightError, quote } from "../base/error.js";
import { findName } from "../base/names.js";
import { fightRules } from "../rules/fight-rules.js";
import type { CellValues, Rules, RulesOf, ValuesOf } from "../rules/rule.js";
import { parseRuleValues } from "../rules/rule-values.js";
import { objectToSums } from "../rules/sums.js";
import type { Game } from "./define-game.js";
import { runGameCode } from "./game-fault.js";

/** Changes to a game's default rules. `rules` wins over `preset`. */
export interface RuleOptions<R extends Rules = Rules> {
  preset?: string;
  /** Values, or text as people type it, such as "20%". */
  rules?: { readonly [Name in keyof R]?: R[Name]["value"] | string } & Partial<CellValues>;
}

/** Every rule's value, frozen. It is an error if the game's `sums` or `check` reject them. */
export function resolveRules<R extends Rules>(game: Game<R>, options: RuleOptions<R> = {}): ValuesOf<R> {
  const rules = mergeRules(game, options);
  const objection = checkRules(game, rules);
  if (objection !== undefined) throw new FairfightError(objection);
  return rules;
}

/** Like `resolveRules`, whatever the game's `sums` and `check` say. */
export function mergeRules<R extends Rules>(game: Game<R>, { preset, rules = {} }: RuleOptions<R> = {}): ValuesOf<R> {
  const presetValues = preset === undefined ? {} : game.presets[findName(preset, Object.keys(game.presets), "preset")];
  const changes = [presetValues, rules].flatMap((typed) => Object.entries(parseRuleValues(game.rules, typed)));
  const defaults = Object.entries(game.rules).map(([name, { value }]) => [name, value]);
  return Object.freeze(Object.fromEntries([...defaults, ...changes]));
}

/** The game's objection to these rule values, if it has one. */
export function checkRules<R extends Rules>(game: Game<R>, rules: ValuesOf<R>): string | undefined {
  const objection: unknown =
    objectToSums(game, rules) ?? runGameCode(() => game.check?.(fightRules(rules, game.rules) as RulesOf<R>));
  if (!objection) return undefined;
  if (typeof objection === "string") return objection;
  const message = `check must return a message for impossible rules, and undefined for sound ones, not ${quote(objection)}.`;
  throw new FairfightError(message, { trace: { source: String(game.check), stack: game.definedAt } });
}
