import type { VNode } from "preact";
import { useEffect, useId, useRef, useState } from "preact/hooks";
import { FairfightError } from "../../base/error.js";
import { formatRuleValue } from "../../format/rule.js";
import { parseRuleValue, type Rule, type RuleValue } from "../../rules/rule.js";
import { Icon } from "../shell/icon.js";
import { sliderRange } from "./slider-range.js";

interface Props {
  name: string;
  rule: Rule;
  value: RuleValue;
  /** What the preset, or else the game, gives it. */
  usual: RuleValue;
  /** When this changes, as after "Reset all", what was typed and refused is dropped. */
  settings: unknown;
  onSet(value: RuleValue): void;
  onReset(): void;
}

/** One rule's controls, made from its declaration. */
export function RuleControl(props: Props): VNode {
  const { name, rule, value, usual, settings, onSet, onReset } = props;
  const id = useId();
  // What is in the box while it differs from the value, and what is wrong with that.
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
      {rule.kind === "flag" ? (
        <input
          {...shared}
          type="checkbox"
          checked={value === true}
          onChange={(event) => enter(event.currentTarget.checked)}
        />
      ) : rule.kind === "oneOf" ? (
        <select {...shared} value={String(value)} onChange={(event) => enter(event.currentTarget.value)}>
          {rule.options?.map((option) => (
            <option key={option} value={String(option)}>
              {option}
            </option>
          ))}
        </select>
      ) : (
        <input
          {...shared}
          type="text"
          class={typeof value === "string" ? "wide" : undefined}
          value={typed ?? formatRuleValue(rule, value)}
          aria-invalid={fault !== undefined}
          autocomplete="off"
          autocapitalize="off"
          spellcheck={false}
          onInput={(event) => setTyped(event.currentTarget.value)}
          onChange={(event) => enter(event.currentTarget.value)}
        />
      )}
      {typeof value === "number" && rule.kind !== "oneOf" && <Slider {...props} value={value} usual={Number(usual)} />}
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
