import { parseChance } from "../base/values.js";
import type { Rule, Rules, RuleValue, RuleValues } from "../rules/rule.js";
import { type Column, columnsFor } from "./summary.js";

const LARGEST_DENOMINATOR = 100;
const MOST_UNITS_LISTED = 6;
const MOST_CELLS_LISTED = 4;

/** A rule's value as a designer would print it: 65%, 1/3, yes. Typed back in, it gives the very same value. */
export function formatRuleValue({ kind }: Rule, value: RuleValue): string {
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (kind !== "chance" || typeof value !== "number") return String(value);
  const percentage = `${Number((value * 100).toPrecision(10))}%`;
  if (parseChance(percentage) === value) return percentage;
  for (let denominator = 3; denominator <= LARGEST_DENOMINATOR; denominator++) {
    const numerator = Math.round(value * denominator);
    if (numerator / denominator === value) return `${numerator}/${denominator}`;
  }
  return String(value);
}

/** What a rule can be set to: "1 to 100", "yes or no". */
export function describeAllowed(rule: Rule): string {
  const { kind, min, max, options = [] } = rule;
  if (kind === "flag") return "yes or no";
  if (kind === "dice" || kind === "text") return kind;
  if (kind === "unit")
    return options.length > MOST_UNITS_LISTED ? `one of ${options.length} units` : options.join(", ");
  if (kind === "oneOf") return options.join(", ");
  if (min === undefined && max === undefined) return kind === "integer" ? "a whole number" : "a number";
  const [low, high] = [min, max].map((end) => formatRuleValue(rule, end ?? 0));
  return max === undefined ? `${low} or more` : min === undefined ? `${high} or less` : `${low} to ${high}`;
}

/** "health 1 → 2", for each rule that both sets of values have, and differ in. */
export function describePatch(declared: Rules, before: RuleValues, after: RuleValues): string[] {
  return Object.keys(declared)
    .filter((name) => Object.hasOwn(before, name) && before[name] !== after[name])
    .map((name) => `${name} ${formatChange(declared[name], before[name], after[name])}`);
}

export function formatChange(rule: Rule, before: RuleValue, after: RuleValue): string {
  return `${formatRuleValue(rule, before)} → ${formatRuleValue(rule, after)}`;
}

/** A column for each of these rules, with a row for each report. */
export function ruleColumns(declared: Rules, names: string[], reports: readonly { rules: RuleValues }[]): Column[] {
  const { figures } = columnsFor(reports);
  return names.map((name) => figures(name, ({ rules }) => formatRuleValue(declared[name], rules[name])));
}

/** For a title: the changed rules among `values`, and always the units. Many changed cells are only counted. */
export function describeSettings(declared: Rules, values: RuleValues): string {
  const shown = Object.entries(values).filter(
    ([name, value]) => declared[name] && (value !== declared[name].value || declared[name].kind === "unit"),
  );
  const own = shown.filter(([name]) => declared[name].cell === undefined);
  const cells = shown.length - own.length;
  if (cells <= MOST_CELLS_LISTED) return describeValues(declared, Object.fromEntries(shown));
  return [describeValues(declared, Object.fromEntries(own)), `${cells} changed cells`].filter(Boolean).join(" and ");
}

/** Some rule values, as `name=value name=value`. */
export function describeValues(declared: Rules, values: Partial<RuleValues>): string {
  const given = Object.entries(values).filter((entry): entry is [string, RuleValue] => entry[1] !== undefined);
  return given.map(([name, value]) => `${name}=${formatRuleValue(declared[name], value)}`).join(" ");
}
