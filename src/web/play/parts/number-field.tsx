import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { FairfightError } from "../../../base/error.js";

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
  const input = useRef<HTMLInputElement>(null);
  const [typed, setTyped] = useState(String(value));
  const [fault, setFault] = useState("");

  function report(message: string): void {
    input.current?.setCustomValidity(message);
    setFault(message);
  }

  function commit(text: string): void {
    try {
      onChange(parse(text));
      report("");
    } catch (error) {
      if (!(error instanceof FairfightError)) throw error;
      report(error.message);
    }
  }

  function enter(event: KeyboardEvent & { currentTarget: HTMLInputElement }): void {
    const field = event.currentTarget;
    if (event.key !== "Enter") return;
    commit(field.value);
    if (form === undefined) return;
    event.preventDefault();
    if (field.validity.valid) field.blur();
  }

  useEffect(() => {
    setTyped(String(value));
    report("");
  }, [value]);

  return (
    <>
      <label class="field">
        {label}
        <input
          ref={input}
          type="text"
          form={form}
          inputMode="numeric"
          size={size}
          value={typed}
          aria-invalid={fault !== ""}
          onInput={({ currentTarget }) => setTyped(currentTarget.value)}
          onBlur={({ currentTarget }) => commit(currentTarget.value)}
          onKeyDown={enter}
        />
      </label>
      {fault && (
        <p class="message bad field-fault" role="alert">
          {fault}
        </p>
      )}
    </>
  );
}
