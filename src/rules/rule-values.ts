import { FairfightError } from "../base/error.js";
import { findRule, requireChangeable } from "./cells.js";
import { parseRuleValue, type Rules, type RuleValue, type RuleValues } from "./rule.js";

/** Checks some rule values, named and spelt as people type them, and gives them under their declared names. */
export function parseRuleValues(declared: Rules, typed: Readonly<Record<string, unknown>>): RuleValues {
  const values = new Map<string, RuleValue>();
  for (const [typedName, value] of Object.entries(typed)) {
    if (value === undefined) continue;
    const name = findRule(typedName, declared);
    if (values.has(name)) throw new FairfightError(`The rule ${name} is given twice. Keep one.`);
    // A sheet's note may be longer than any text that can be typed.
    const { value: usual, cell } = declared[name];
    values.set(name, cell && value === usual ? usual : parseRuleValue(declared[name], value, name));
    if (values.get(name) !== usual) requireChangeable(name, declared[name]);
  }
  return Object.fromEntries(values);
}
