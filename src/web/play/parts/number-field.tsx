import type { VNode } from "preact";
import { useTypedValue } from "../../shell/use-typed-value.js";

interface NumberFieldProps {
  label: string;
  /** The id of its form, if it lies outside it. Enter then only leaves the field, so that keys reach the game. */
  form?: string;
  size: number;
  value: number;
  /** Throws a FairfightError for what it can't accept. */
  parse(typed: string): number;
  onChange(value: number): void;
}

/** A whole number as people type it. While it is wrong it says why, and its form can't be submitted. */
export function NumberField({ label, form, size, value, parse, onChange }: NumberFieldProps): VNode {
  const { attributes, fault, enter } = useTypedValue(String(value), (typed) => onChange(parse(typed)));

  function onKeyDown(event: KeyboardEvent & { currentTarget: HTMLInputElement }): void {
    if (event.key !== "Enter") return;
    enter(event);
    if (form === undefined) return;
    event.preventDefault();
    if (event.currentTarget.validity.valid) event.currentTarget.blur();
  }

  return (
    <>
      <label class="field">
        {label}
        <input {...attributes} form={form} inputMode="numeric" size={size} onKeyDown={onKeyDown} />
      </label>
      {fault && (
        <p class="message bad field-fault" role="alert">
          {fault}
        </p>
      )}
    </>
  );
}
