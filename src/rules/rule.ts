import { FairfightError, quote } from "../base/error.js";
import { matchName } from "../base/names.js";
import { dice } from "./kinds/dice.js";
import type { Allowed, Kind } from "./kinds/kind.js";
import { chance, integer, number } from "./kinds/numbers.js";
import { flag, oneOf, text, unit } from "./kinds/words.js";
import { type Member, membersOf } from "./roster.js";

/** To add a kind, write it in `kinds/`, list it here, and give `rule` a way to declare it. */
const KINDS = { integer, number, chance, flag, dice, text, oneOf, unit };

/** A symbol, so that a rule stays plain data when it is printed or sent to another thread. */
export const MEMBERS = Symbol("members");

export type RuleValue = number | string | boolean;
export type RuleKind = keyof typeof KINDS;

/** One thing that a designer can change. Flags, files, sliders and help all come from this. */
export interface Rule<Value extends RuleValue = RuleValue> extends Allowed<Value> {
  readonly kind: RuleKind;
  /** The default. */
  readonly value: Value;
  readonly about?: string;
  /** Where it is a cell of a unit. It `isFixed` if the game's file read it while loading. */
  readonly cell?: { readonly row: string; readonly column: string; readonly isFixed?: true };
  /** Of a unit: the row that each option names. */
  readonly [MEMBERS]?: ReadonlyMap<string, Member>;
}

export interface UnitRule<Unit extends object = object> extends Rule<string> {
  readonly kind: "unit";
  /** Never set: it carries the rows' type. */
  readonly unit?: Unit;
}

/** A game's rule declarations, by name. */
export type Rules = Readonly<Record<string, Rule>>;

/** The values of those rules, as a fight reads them. */
export type RulesOf<R extends Rules> = {
  readonly [Name in keyof R]: R[Name] extends UnitRule<infer Unit> ? Unit : R[Name]["value"];
};

/** The values as they are set and reported: a unit is its name, and each of its cells has a value too. */
export type ValuesOf<R extends Rules> = { readonly [Name in keyof R]: R[Name]["value"] } & CellValues;

export type CellValues = { readonly [cell: `${string}.${string}`]: RuleValue };

export type RuleValues = Readonly<Record<string, RuleValue>>;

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
  /** One of these rows, by name. The default is `value`, or else the first. */
  unit: declareUnit,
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

function declareUnit<Unit extends object>(
  rows: readonly Unit[],
  details: string | (About & { value?: string }) = {},
): UnitRule<Readonly<Unit>> {
  if (!Array.isArray(rows) || rows.length === 0 || rows.some((row) => typeof row !== "object" || row === null)) {
    const mend = 'Get them from a sheet, as in import units from "./units.csv", and write rule.unit(units).';
    throw new FairfightError(`rule.unit needs a list of rows, each an object, not ${quote(rows)}.\n${mend}`);
  }
  const list = membersOf(rows);
  const members = new Map(list.map((member) => [member.name, member]));
  const twin = list.find((member) => members.get(member.name) !== member);
  if (twin !== undefined) throw new FairfightError(`rule.unit has two rows called ${quote(twin.name)}. Rename one.`);
  const options = [...members.keys()];
  const { value: named, ...about } = typeof details === "string" ? { value: details } : details;
  const isGone = list[0].roster.sheet.isSwapped && matchName(String(named), options) === undefined;
  const value = named === undefined || isGone ? options[0] : named;
  return declare({ kind: "unit", value, options, ...about, [MEMBERS]: members }) as UnitRule<Unit>;
}

function declare<Value extends RuleValue>(declared: Rule<Value>): Rule<Value> {
  if (declared.kind === "oneOf" && !declared.options?.length) {
    throw new FairfightError('rule.oneOf needs its options, as in rule.oneOf("axe", { options: ["axe", "bow"] }).');
  }
  const value = parseRuleValue(declared, declared.value, `rule.${declared.kind}'s default`) as Value;
  return Object.freeze({ ...declared, value });
}
