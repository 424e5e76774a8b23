import type { JSX, VNode } from "preact";
import { Select } from "../shell/controls.js";

export interface ChoiceProps {
  label: string;
  options: readonly string[];
  value: string;
  /** What an option reads as. By default itself, or "none" if it is empty. */
  face?(option: string): string;
  onPick(option: string): void;
}

interface ChipsProps extends Pick<ChoiceProps, "label" | "options"> {
  ticked: readonly string[];
  onTick(ticked: string[]): void;
}

type TextBoxProps = Omit<JSX.IntrinsicElements["input"], "type" | "role"> & { label: string; fault?: string };

/** A labelled list of names. */
export function Choice({ label, ...list }: ChoiceProps): VNode {
  return (
    <label class="labelled">
      <span class="eyebrow">{label}</span>
      <Select face={(option) => option || "none"} {...list} />
    </label>
  );
}

/** A labelled box to type in. A `fault` keeps its form from being sent. */
export function TextBox({ label, fault = "", ...input }: TextBoxProps): VNode {
  return (
    <label class="labelled">
      <span class="eyebrow">{label}</span>
      <input {...input} type="text" ref={(box) => box?.setCustomValidity(fault)} />
    </label>
  );
}

/** What was picked if it is still on offer, and else the first that is. */
export function picked(choice: string | undefined, options: readonly string[]): string {
  return choice !== undefined && options.includes(choice) ? choice : options[0];
}

/** A labelled row of names, any of which may be ticked. */
export function Chips({ label, options, ticked, onTick }: ChipsProps): VNode {
  const toggle = (name: string): void =>
    onTick(ticked.includes(name) ? ticked.filter((one) => one !== name) : [...ticked, name]);
  return (
    <fieldset class="chips">
      <legend class="eyebrow">{label}</legend>
      {options.map((name) => (
        <label key={name}>
          <input type="checkbox" checked={ticked.includes(name)} onChange={() => toggle(name)} />
          {name}
        </label>
      ))}
    </fieldset>
  );
}
