import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { FairfightError } from "../../base/error.js";
import { formatRuleValue } from "../../format/rule.js";
import { parseRuleValue, type Rule, type RuleValue } from "../../rules/rule.js";

export interface RuleBoxProps {
  name: string;
  rule: Rule;
  value: RuleValue;
  /** When this changes, as after "Reset all", what was typed and refused is dropped. */
  settings: unknown;
  onSet(value: RuleValue): void;
}

export interface RuleBox {
  /** For the box's `<input>`. */
  attributes: JSX.IntrinsicElements["input"];
  /** What is wrong with what was last entered. */
  fault?: string;
  enter(typed: string | boolean): void;
}

/** A box that takes a rule's value as people type it. */
export function useRuleBox({ name, rule, value, settings, onSet }: RuleBoxProps): RuleBox {
  // What is in the box while it differs from the value.
  const [typed, setTyped] = useState<string>();
  const [fault, setFault] = useState<string>();
  const clear = (): void => {
    setTyped(undefined);
    setFault(undefined);
  };
  useEffect(() => (fault === undefined ? undefined : clear()), [settings]);
  useEffect(clear, [value]);

  const enter = (text: string | boolean): void => {
    try {
      onSet(parseRuleValue(rule, text, name));
      clear();
    } catch (error) {
      if (!(error instanceof FairfightError)) throw error;
      setFault(error.message);
    }
  };
  const attributes: RuleBox["attributes"] =
    rule.kind === "flag"
      ? { type: "checkbox", checked: value === true, onChange: (event) => enter(event.currentTarget.checked) }
      : {
          type: "text",
          value: typed ?? formatRuleValue(rule, value),
          "aria-invalid": fault !== undefined,
          autocomplete: "off",
          autocapitalize: "off",
          spellcheck: false,
          onInput: (event) => setTyped(event.currentTarget.value),
          onChange: (event) => enter(event.currentTarget.value),
        };
  return { attributes, fault, enter };
}
