import { FairfightError, grouped, quote } from "../base/error.js";
import { LIMITS } from "../base/limits.js";
import { findName } from "../base/names.js";
import { parseChance, parseFlag, parseInteger, parseNumber, requireWithin } from "../base/values.js";
import { parseNotation } from "../dice/notation.js";

export type RuleValue = number | string | boolean;
export type RuleKind = "integer" | "number" | "chance" | "flag" | "dice" | "text" | "oneOf";

/** One thing that a designer can change. Flags, files, sliders and help all come from this. */
export interface Rule<Value extends RuleValue = RuleValue> {
  readonly kind: RuleKind;
  /** The default. */
  readonly value: Value;
  readonly min?: number;
  readonly max?: number;
  readonly about?: string;
  readonly options?: readonly Value[];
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
  const numeric = typeof typed === "number" ? typed : String(typed);
  switch (declared.kind) {
    case "integer":
      return requireWithin(parseInteger(numeric, name), declared, name);
    case "number":
      return requireWithin(parseNumber(numeric, name), declared, name);
    case "chance":
      return requireWithin(parseChance(numeric, name), declared, name);
    case "flag":
      return parseFlag(typed, name);
    case "dice":
      return parseNotation(String(typed), name).text;
    case "text":
      if (String(typed).length <= LIMITS.ruleText) return String(typed);
      throw new FairfightError(`${name} can be at most ${grouped(LIMITS.ruleText)} characters long.`);
    case "oneOf":
      return parseOption(declared.options ?? [], String(typed), name);
  }
}

function parseOption(options: readonly RuleValue[], typed: string, name: string): RuleValue {
  // Numbers are compared as numbers: a name's dash means nothing, but a minus sign does.
  if (options.every((option) => typeof option === "number")) {
    const value = parseNumber(typed, name);
    if (options.includes(value)) return value;
    throw new FairfightError(`${name} must be one of ${options.join(", ")}, not ${quote(typed)}.`);
  }
  const labels = options.map(String);
  return options[labels.indexOf(findName(typed, labels, name))];
}

function declare<Value extends RuleValue>(declared: Rule<Value>): Rule<Value> {
  if (declared.kind === "oneOf" && !declared.options?.length) {
    throw new FairfightError('rule.oneOf needs its options, as in rule.oneOf("axe", { options: ["axe", "bow"] }).');
  }
  const value = parseRuleValue(declared, declared.value, `rule.${declared.kind}'s default`) as Value;
  return Object.freeze({ ...declared, value });
}
