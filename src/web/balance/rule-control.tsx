import type { VNode } from "preact";
import { useId, useRef } from "preact/hooks";
import { formatRuleValue } from "../../format/rule.js";
import { parseRuleValue, type Rule, type RuleValue } from "../../rules/rule.js";
import { Select } from "../shell/controls.js";
import { Icon } from "../shell/icon.js";
import { type TypedValue, useTypedValue } from "../shell/use-typed-value.js";
import { sliderRange } from "./slider-range.js";

export interface RuleBoxProps {
  name: string;
  rule: Rule;
  value: RuleValue;
  /** What the preset, or else the game, gives it. */
  usual: RuleValue;
  /** When this changes, as after "Reset all", what was typed and refused is dropped. */
  settings: unknown;
  onSet(value: RuleValue): void;
}

/** One rule's controls, made from its declaration. */
export function RuleControl(props: RuleBoxProps & { onReset(): void }): VNode {
  const { name, rule, value, usual, onReset } = props;
  const id = useId();
  const { attributes, fault } = useRuleBox(props);
  const reset = (): void => {
    onReset();
    document.getElementById(id)?.focus();
  };

  const shared = { id, "aria-describedby": `${id}-note` };
  const usualText = formatRuleValue(rule, usual);
  return (
    <div class={value === usual ? "rule" : "rule changed"}>
      <label for={id}>{name}</label>
      {value !== usual && (
        <button type="button" class="reset" aria-label={`Reset ${name} to ${usualText}`} onClick={reset}>
          <Icon name="undo" />
          <span>{usualText}</span>
        </button>
      )}
      {rule.options ? (
        <Select {...shared} options={rule.options} value={value} onPick={props.onSet} />
      ) : (
        <input {...attributes} {...shared} class={typeof value === "string" ? "wide" : undefined} />
      )}
      {typeof value === "number" && !rule.options && <Slider {...props} value={value} usual={Number(usual)} />}
      <p id={`${id}-note`} class={fault ? "note fault" : "note"} role={fault ? "alert" : undefined}>
        {fault ?? rule.about}
      </p>
    </div>
  );
}

/** A rule's box, which for a flag is a checkbox. */
export function useRuleBox({ name, rule, value, settings, onSet }: RuleBoxProps): Omit<TypedValue, "enter"> {
  const box = useTypedValue(
    formatRuleValue(rule, value),
    (typed) => onSet(parseRuleValue(rule, typed, name)),
    settings,
  );
  if (rule.kind !== "flag") return box;
  return { attributes: { type: "checkbox", checked: value === true, onChange: () => onSet(!value) } };
}

function Slider({ name, rule, value, usual, onSet }: RuleBoxProps & { value: number; usual: number }): VNode {
  // The range never shrinks, or it would move under the hand that drags it.
  const seen = useRef([value, value]);
  seen.current = [Math.min(seen.current[0], value), Math.max(seen.current[1], value)];
  const { min, max, step } = sliderRange(rule, usual, seen.current);
  return (
    <input
      type="range"
      aria-label={name}
      aria-valuetext={formatRuleValue(rule, value)}
      min={min}
      max={max}
      step={step}
      value={value}
      style={{ "--filled": max > min ? (value - min) / (max - min) : 0 }}
      onInput={(event) => onSet(event.currentTarget.valueAsNumber)}
    />
  );
}
