import type { ComponentChildren, JSX, VNode } from "preact";
import { Icon, type IconName } from "./icon.js";

interface ButtonProps extends Omit<JSX.IntrinsicElements["button"], "label"> {
  label: ComponentChildren;
  icon?: IconName;
  /** A `control` is for Play's bars. By default, small. */
  look?: keyof typeof LOOKS;
}

interface SelectProps<Option> extends Pick<JSX.IntrinsicElements["select"], "id" | "aria-label" | "aria-describedby"> {
  options: readonly Option[];
  value: Option;
  /** What an option reads as. */
  face?(option: Option): string;
  onPick(option: Option): void;
}

const LOOKS = { small: "button small", plain: "button", primary: "button primary", control: "control" };

export function Button({ label, icon, look = "small", ...attributes }: ButtonProps): VNode {
  return (
    <button type="button" class={LOOKS[look]} {...attributes}>
      {icon && <Icon name={icon} />}
      {label}
    </button>
  );
}

export function Select<Option>({ options, value, face = String, onPick, ...attributes }: SelectProps<Option>): VNode {
  return (
    <select
      {...attributes}
      value={String(value)}
      onChange={(event) => onPick(options[event.currentTarget.selectedIndex])}
    >
      {options.map((option) => (
        <option key={String(option)} value={String(option)}>
          {face(option)}
        </option>
      ))}
    </select>
  );
}
