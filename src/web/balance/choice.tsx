import type { VNode } from "preact";
import { Select } from "../shell/controls.js";

interface Props {
  label: string;
  /** An empty option reads "none". */
  options: readonly string[];
  value: string;
  onPick(option: string): void;
}

interface ChipsProps extends Pick<Props, "label" | "options"> {
  ticked: readonly string[];
  onTick(ticked: string[]): void;
}

/** A labelled list of names. */
export function Choice({ label, ...list }: Props): VNode {
  return (
    <label class="labelled">
      <span class="eyebrow">{label}</span>
      <Select {...list} face={(option) => option || "none"} />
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
