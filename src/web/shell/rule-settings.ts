import type { RuleValues } from "../../rules/rule.js";
import type { ViewProps } from "./view-props.js";

export interface RuleSettings {
  /** What the preset, or else the game, gives each rule. */
  usual: RuleValues;
  /** Every rule's value. */
  values: RuleValues;
  /** Changes some rules. The address keeps only those that differ from the usual. */
  setRules(changes: RuleValues): void;
}

export function ruleSettings({ description, preset, rules, onChange }: ViewProps): RuleSettings {
  const defaults = Object.fromEntries(Object.entries(description.rules).map(([name, { value }]) => [name, value]));
  const usual = { ...defaults, ...(preset === undefined ? {} : description.presets[preset]) };
  const setRules = (changes: RuleValues): void => {
    const set = Object.entries({ ...rules, ...changes }).filter(([name, value]) => value !== usual[name]);
    onChange({ rules: Object.fromEntries(set) });
  };
  return { usual, values: { ...usual, ...rules }, setRules };
}
