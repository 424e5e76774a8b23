import type { VNode } from "preact";
import { Select } from "../shell/controls.js";

interface Props {
  label: string;
  /** An empty option reads "none". */
  options: readonly string[];
  value: string;
  onPick(option: string): void;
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
