import type { VNode } from "preact";
import { useId, useRef } from "preact/hooks";
import { formatRuleValue } from "../../format/rule.js";
import type { RuleValue } from "../../rules/rule.js";
import { Icon } from "../shell/icon.js";
import { sliderRange } from "./slider-range.js";
import { type RuleBoxProps, useRuleBox } from "./use-rule-box.js";

interface Props extends RuleBoxProps {
  /** What the preset, or else the game, gives it. */
  usual: RuleValue;
  onReset(): void;
}

/** One rule's controls, made from its declaration. */
export function RuleControl(props: Props): VNode {
  const { name, rule, value, usual, onReset } = props;
  const id = useId();
  const { attributes, fault, enter } = useRuleBox(props);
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
        <select {...shared} value={String(value)} onChange={(event) => enter(event.currentTarget.value)}>
          {rule.options.map((option) => (
            <option key={option} value={String(option)}>
              {option}
            </option>
          ))}
        </select>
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

function Slider({ name, rule, value, usual, onSet }: Props & { value: number; usual: number }): VNode {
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
