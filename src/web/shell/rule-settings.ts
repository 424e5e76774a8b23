import type { RuleValue, RuleValues } from "../../rules/rule.js";
import { shareOut } from "../../rules/sums.js";
import { useSaved } from "../kept/kept.js";
import type { ViewProps } from "./view-props.js";

export interface RuleSettings {
  /** What the preset, or else the game, gives each rule. */
  usual: RuleValues;
  /** Every rule's value. */
  values: RuleValues;
  /** Changes some rules, and any chances that must add up to 100% with them. The address keeps what is unusual. */
  setRules(changes: RuleValues): void;
  /** Changes one rule by hand, sparing the chances that were set by hand before it. */
  setRule(name: string, value: RuleValue): void;
  resetRule(name: string): void;
}

export function useRuleSettings({ description, preset, rules, onChange }: ViewProps): RuleSettings {
  const [history, setHistory] = useSaved<string[]>("set by hand", () => []);
  const defaults = Object.fromEntries(Object.entries(description.rules).map(([name, { value }]) => [name, value]));
  const usual = { ...defaults, ...(preset === undefined ? {} : description.presets[preset]) };
  const values = { ...usual, ...rules };

  const groupOf = (name: string): readonly string[] => description.sums.find((sum) => sum.includes(name)) ?? [name];
  const heldBeside = (name: string): string[] =>
    history.filter((other) => other !== name && groupOf(name).includes(other) && Object.hasOwn(rules, other));

  function setRules(changes: RuleValues): void {
    const set = Object.entries(shareOut(description, values, changes)).filter(([name, value]) => value !== usual[name]);
    onChange({ rules: Object.fromEntries(set) });
  }

  /** The chances that were set most recently give way last. */
  function change(name: string, value: RuleValue): void {
    const held = heldBeside(name).map((other) => [other, values[other]]);
    setRules(Object.fromEntries([[name, value], ...held]));
  }

  const earlier = (name: string): string[] => history.filter((other) => other !== name && Object.hasOwn(rules, other));
  return {
    usual,
    values,
    setRules,
    setRule(name, value) {
      setHistory([name, ...earlier(name)]);
      change(name, value);
    },
    resetRule(name) {
      setHistory(earlier(name));
      if (heldBeside(name).length > 0) change(name, usual[name]);
      else setRules(Object.fromEntries(groupOf(name).map((each) => [each, usual[each]])));
    },
  };
}
