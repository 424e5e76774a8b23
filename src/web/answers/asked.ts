// Every result on the page is kept with what was asked, and is current only while that is what the page still asks.
import { formatRuleValue } from "../../format/rule.js";
import { BEST } from "../../game/players.js";
import type { Rules, RuleValues } from "../../rules/rule.js";
import type { GameSource } from "../source/game-source.js";

export interface Asked {
  source: GameSource;
  /** Every rule that bears on the result. */
  rules: RuleValues;
  strategy?: string;
  rival?: string;
  strategies?: Readonly<Record<string, string>>;
  /** Whatever else a study's form says. */
  form?: object;
}

const MOST_RULES_NAMED = 4;

/** How an earlier question differs from the present one, as in "health was 1". None if they are the same. */
export function differences(then: Asked, now: Asked, declared: Rules): string[] {
  if (!isSame(then.source, now.source)) return ["the game's code has changed"];
  const names = Object.keys(then.rules).filter((name) => name in now.rules && then.rules[name] !== now.rules[name]);
  const rules = names.map((name) => `${name} was ${formatRuleValue(declared[name], then.rules[name])}`);
  const more = rules.splice(MOST_RULES_NAMED).length;
  const sides = (["strategy", "rival"] as const).filter((side) => (then[side] ?? BEST) !== (now[side] ?? BEST));
  return [
    ...rules,
    ...(more > 0 ? [`and ${more} more`] : []),
    ...sides.map((side) => `the ${side} was ${then[side] ?? BEST}`),
    ...(isSame(then.strategies, now.strategies) ? [] : ["a seat's strategy has changed"]),
    ...(isSame(then.form, now.form) ? [] : ["the choices above have changed"]),
  ];
}

/** For plain data. */
export function isSame(a: unknown, b: unknown): boolean {
  return a === b || JSON.stringify(a) === JSON.stringify(b);
}

/** The values of all the rules, or the seats, but some. */
export function without<Value>(
  values: Readonly<Record<string, Value>>,
  names: readonly string[],
): Record<string, Value> {
  return Object.fromEntries(Object.entries(values).filter(([name]) => !names.includes(name)));
}
