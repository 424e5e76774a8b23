// Reads which rules a sweep or a search may change, and over what values.

import { FairfightError, quote } from "../base/error.js";
import { parseInteger, parseNumber } from "../base/values.js";
import type { Game } from "../game/define-game.js";
import { findRules, requireChangeable, withFloor } from "../rules/cells.js";
import { requireForward, splitRange } from "../rules/range-text.js";
import { stepFrom } from "../rules/round-values.js";
import { kindOf, parseRuleValue, type Rule, type Rules, type RuleValue } from "../rules/rule.js";
import { splitList } from "./value-list.js";

/** Rule names, or each name with its values. */
export type Vary<R extends Rules = Rules> =
  | readonly ((keyof R & string) | Cells)[]
  | ({ readonly [Name in keyof R]?: VaryValues<R[Name]["value"]> } & { readonly [cells: Cells]: VaryValues });

/** "Knight.hp", "*.hp", "Boss *.hp" or "Knight.*". */
export type Cells = `${string}.${string}`;

/** A range, a list, text such as "10%..90%:5%" or "axe,bow", or `true` for whatever suits the rule. */
export type VaryValues<Value extends RuleValue = RuleValue> =
  | true
  | string
  | readonly (Value | string)[]
  | { readonly low: number | string; readonly high: number | string; readonly step?: number | string };

/** One rule to vary. With neither `range` nor `list`, the values are left to us. */
export interface Variation {
  name: string;
  declared: Rule;
  range?: Range;
  list?: RuleValue[];
}

export interface Range {
  low: number;
  high: number;
  step?: number;
}

export function parseVary(game: Game, vary: Vary): Variation[] {
  const entries: [string, VaryValues | undefined][] = Array.isArray(vary)
    ? vary.map((name) => [name, true])
    : Object.entries(vary ?? {});
  const variations = new Map<string, Variation>();
  const isPattern = (typed: string): boolean => String(typed).includes("*");
  const named = entries.flatMap(([typed, values]) =>
    values === undefined ? [] : findRules(typed, game.rules).map((name) => ({ name, values, typed })),
  );
  for (const { name, values, typed } of named) {
    // What is said of one cell wins over what is said of its whole row or column.
    if (variations.has(name) && isPattern(typed)) continue;
    if (!isPattern(typed) && named.filter((other) => other.name === name && !isPattern(other.typed)).length > 1) {
      throw new FairfightError(`The rule ${name} is varied twice. Keep one.`);
    }
    const declared = game.rules[name];
    requireChangeable(name, declared);
    const wanted = parseValues(name, declared, values);
    variations.set(name, { name, declared: values === true ? withFloor(game.rules, name) : declared, ...wanted });
  }
  if (variations.size === 0) throw new FairfightError("Name at least one rule to vary.");
  return [...variations.values()];
}

/** The listed values, or else those that suit the rule: of numbers, about `count`. */
export function valuesOf({ name, declared, list }: Variation, start: RuleValue, count: number): RuleValue[] {
  const values = list ?? kindOf(declared).usualValues(start, declared, count);
  if (values.length > 0) return values;
  throw new FairfightError(`${name} is ${declared.kind}, so list the values to try, as in ${name}=first,second.`);
}

export function countSteps({ low, high, step }: Required<Range>): number {
  return Math.floor((high - low) / step + 1e-9) + 1;
}

export function stepValues(range: Required<Range>): number[] {
  const { low, high, step } = range;
  return Array.from({ length: countSteps(range) }, (_, count) => Math.min(high, stepFrom(low, step, count)));
}

function parseValues(name: string, declared: Rule, values: VaryValues): Pick<Variation, "range" | "list"> {
  if (values === true) return {};
  if (Array.isArray(values)) return { list: parseList(name, declared, values) };
  if (typeof values === "object" && values !== null && "low" in values) {
    return { range: parseRange(name, declared, values.low, values.high, values.step) };
  }
  const text = String(values);
  const ends = declared.kind === "text" ? undefined : splitRange(text);
  if (ends === undefined) return { list: parseList(name, declared, splitList(text, name, declared)) };
  const [high, ...step] = ends[1].split(":");
  return { range: parseRange(name, declared, ends[0], high, step.length > 0 ? step.join(":") : undefined) };
}

function parseList(name: string, declared: Rule, typed: readonly unknown[]): RuleValue[] {
  if (typed.length === 0) throw new FairfightError(`The list of values for ${name} is empty.`);
  return [...new Set(typed.map((value) => parseRuleValue(declared, value, name)))];
}

function parseRange(name: string, declared: Rule, from: unknown, to: unknown, by?: number | string): Range {
  const { scale } = kindOf(declared);
  if (scale === undefined) {
    const example = declared.options?.join(",") ?? (declared.kind === "flag" ? "no,yes" : "1d6,1d8,2d6");
    throw new FairfightError(`${name} is no number, so it has no range. List its values, as in ${name}=${example}.`);
  }
  if (from === "" || to === "") {
    throw new FairfightError(`The range of ${name} needs both its ends, as in low..high, not "${from}..${to}".`);
  }
  const [low, high] = [from, to].map((end) => parseRuleValue(declared, end, name) as number);
  requireForward(low, high, name, [from, to]);
  if (by === undefined) return { low, high };

  const label = `The step of ${name}`;
  const step = scale.isWhole ? parseInteger(by, label) : parseNumber(by, label);
  if (step <= 0) throw new FairfightError(`${label} must be above 0, not ${quote(by)}.`);
  if (countSteps({ low, high, step }) < 2) {
    const mend = declared.kind === "chance" && step >= 1 ? ` Did you mean ${step}%?` : "";
    throw new FairfightError(`${label}, ${quote(by)}, is longer than its whole range.${mend}`);
  }
  return { low, high, step };
}
