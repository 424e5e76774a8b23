import { FairfightError, quote } from "../base/error.js";
import { matchName, unknownName } from "../base/names.js";
import { dice } from "./kinds/dice.js";
import type { Allowed, Kind } from "./kinds/kind.js";
import { chance, integer, number } from "./kinds/numbers.js";
import { flag, oneOf, text, unit } from "./kinds/words.js";
import { type Member, membersOf, type Roster } from "./roster.js";

/** To add a kind, write it in `kinds/`, list it here, and give `rule` a way to declare it. */
const KINDS = { integer, number, chance, flag, dice, text, oneOf, unit };

/** Symbols, so that a rule stays plain data when it is printed or sent to another thread. */
export const MEMBERS = Symbol("members");
export const ROSTER = Symbol("roster");

export type RuleValue = number | string | boolean;
export type RuleKind = keyof typeof KINDS;

/** One thing that a designer can change. Flags, files, sliders and help all come from this. */
export interface Rule<Value extends RuleValue = RuleValue> extends Allowed<Value> {
  readonly kind: RuleKind;
  /** The default. */
  readonly value: Value;
  readonly about?: string;
  /** Where it is a cell of a sheet. It `isFixed` if the game's file read it while loading. */
  readonly cell?: { readonly row: string; readonly column: string; readonly isFixed?: true };
  /** Of a cell: its sheet. */
  readonly [ROSTER]?: Roster;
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

/** The type of the rules' values as a fight reads them, as in `RulesOf<typeof rules>`. */
export type RulesOf<R extends Rules> = {
  readonly [Name in keyof R]: R[Name] extends UnitRule<infer Unit> ? Unit : R[Name]["value"];
};

/** The values as they are set and reported: a unit is its name, and each of its cells has a value too. */
export type ValuesOf<R extends Rules> = { readonly [Name in keyof R]: R[Name]["value"] } & CellValues;

export type CellValues = { readonly [cell: `${string}.${string}`]: RuleValue };

export type RuleValues = Readonly<Record<string, RuleValue>>;

interface About {
  /** What the rule means, in a few words. It is shown beside the rule's slider. */
  about?: string;
}

interface Range extends About {
  /** The lowest value allowed. */
  min?: number;
  /** The highest value allowed. */
  max?: number;
}

interface Options<Option> extends About {
  /** All the values allowed, as in `["axe", "bow"]`. */
  options: readonly Option[];
}

interface UnitDetails extends About {
  /** The name of the row to use by default. Without it, that is the first row. */
  value?: string;
}

const RANGE = ["min", "max"];

/** Declares something that you may want to tune, by its kind and its default, as in `rule.integer(12)`. */
export const rule = {
  /** A whole number, such as hit points. */
  integer: (value: number, range?: Range): Rule<number> => declare({ kind: "integer", value }, range, RANGE),
  /** Any number, such as a multiplier. */
  number: (value: number, range?: Range): Rule<number> => declare({ kind: "number", value }, range, RANGE),
  /** A chance from 0 to 1, for `dice.chance`. */
  chance: (value: number, range?: Range): Rule<number> =>
    declare({ kind: "chance", value, min: 0, max: 1 }, range, RANGE),
  /** A switch: true or false. */
  flag: (value: boolean, about?: About): Rule<boolean> => declare({ kind: "flag", value }, about),
  /** Dice such as `"2d6+1"`, for `dice.roll`. */
  dice: (value: string, about?: About): Rule<string> => declare({ kind: "dice", value }, about),
  /** Any text, such as a name. */
  text: (value: string, about?: About): Rule<string> => declare({ kind: "text", value }, about),
  /** One of a few values, as in `rule.oneOf("axe", { options: ["axe", "bow"] })`. */
  oneOf: <const Option extends string | number>(value: NoInfer<Option>, details: Options<Option>): Rule<Option> =>
    declare<Option>({ kind: "oneOf", value }, details, ["options"]),
  /** One row of a sheet, chosen by its name, as in `rule.unit(units, "Orc")`. */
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
  details: string | UnitDetails = {},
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
  return declare({ kind: "unit", value, options, [MEMBERS]: members }, about, ["value"]) as UnitRule<Unit>;
}

/** `takes` names the options of this kind of rule, besides `about`. Any other would be ignored without a word. */
function declare<Value extends RuleValue>(basis: Rule<Value>, details?: About, takes: string[] = []): Rule<Value> {
  const declared = { ...basis, ...details };
  const known = [...takes, "about"];
  if (typeof (details ?? {}) !== "object" || Array.isArray(details)) {
    throw new FairfightError(
      `rule.${basis.kind} takes { ${known.join(", ")} } after its default, not ${quote(details)}.`,
    );
  }
  const unknown = Object.keys(details ?? {}).find((option) => !known.includes(option));
  if (unknown !== undefined) throw unknownName(unknown, known, `rule.${basis.kind} option`);
  if (declared.kind === "oneOf" && !declared.options?.length) {
    throw new FairfightError('rule.oneOf needs its options, as in rule.oneOf("axe", { options: ["axe", "bow"] }).');
  }
  const value = parseRuleValue(declared, declared.value, `rule.${declared.kind}'s default`) as Value;
  return Object.freeze({ ...declared, value });
}
