import { FairfightError, quote } from "../base/error.js";
import { dice } from "./kinds/dice.js";
import type { Allowed, Kind } from "./kinds/kind.js";
import { chance, integer, number } from "./kinds/numbers.js";
import { flag, oneOf, text } from "./kinds/words.js";

/** To add a kind, write it in `kinds/`, list it here, and give `rule` a way to declare it. */
const KINDS = { integer, number, chance, flag, dice, text, oneOf };

export type RuleValue = number | string | boolean;
export type RuleKind = keyof typeof KINDS;

/** One thing that a designer can change. Flags, files, sliders and help all come from this. */
export interface Rule<Value extends RuleValue = RuleValue> extends Allowed<Value> {
  readonly kind: RuleKind;
  /** The default. */
  readonly value: Value;
  readonly about?: string;
}

/** A game's rule declarations, by name. */
export type Rules = Readonly<Record<string, Rule>>;

/** The values of those rules, as a fight reads them. */
export type RulesOf<R extends Rules> = { readonly [Name in keyof R]: R[Name]["value"] };

export type RuleValues = RulesOf<Rules>;

interface About {
  about?: string;
}

interface Range extends About {
  min?: number;
  max?: number;
}

/** Declares a rule by its kind and its default. */
export const rule = {
  integer: (value: number, range?: Range): Rule<number> => declare({ kind: "integer", value, ...range }),
  number: (value: number, range?: Range): Rule<number> => declare({ kind: "number", value, ...range }),
  chance: (value: number, range?: Range): Rule<number> => declare({ kind: "chance", value, min: 0, max: 1, ...range }),
  flag: (value: boolean, about?: About): Rule<boolean> => declare({ kind: "flag", value, ...about }),
  dice: (value: string, about?: About): Rule<string> => declare({ kind: "dice", value, ...about }),
  text: (value: string, about?: About): Rule<string> => declare({ kind: "text", value, ...about }),
  oneOf: <const Option extends string | number>(
    value: NoInfer<Option>,
    details: About & { options: readonly Option[] },
  ): Rule<Option> => declare({ kind: "oneOf", value, ...details }),
};

/** Turns a value, or text as a person typed it, into a legal value of the rule called `name`. */
export function parseRuleValue(declared: Rule, typed: unknown, name: string): RuleValue {
  if (typeof typed !== "string" && typeof typed !== "number" && typeof typed !== "boolean") {
    throw new FairfightError(`${name} needs a single value such as ${quote(declared.value)}, not ${quote(typed)}.`);
  }
  return kindOf(declared).parse(typed, declared, name);
}

export function kindOf({ kind }: Rule): Kind<RuleValue> {
  return KINDS[kind];
}

function declare<Value extends RuleValue>(declared: Rule<Value>): Rule<Value> {
  if (declared.kind === "oneOf" && !declared.options?.length) {
    throw new FairfightError('rule.oneOf needs its options, as in rule.oneOf("axe", { options: ["axe", "bow"] }).');
  }
  const value = parseRuleValue(declared, declared.value, `rule.${declared.kind}'s default`) as Value;
  return Object.freeze({ ...declared, value });
}
