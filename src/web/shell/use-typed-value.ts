import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { FairfightError } from "../../base/error.js";

export interface TypedValue {
  /** For the box's `<input>`. */
  attributes: JSX.IntrinsicElements["input"];
  /** What is wrong with what was last entered. */
  fault?: string;
  /** Takes what is in the box. While that is refused, its form can't be submitted. */
  enter(event: { currentTarget: HTMLInputElement }): void;
}

/**
 * A box that takes a value as people type it. `accept` throws a FairfightError for what it refuses, which then stays
 * in the box until the value or `settings` changes.
 */
export function useTypedValue(shown: string, accept: (typed: string) => void, settings?: unknown): TypedValue {
  const [typed, setTyped] = useState<string>();
  const [fault, setFault] = useState<string>();
  const clear = (): void => {
    setTyped(undefined);
    setFault(undefined);
  };
  useEffect(() => (fault === undefined ? undefined : clear()), [settings]);
  useEffect(clear, [shown]);

  const enter: TypedValue["enter"] = ({ currentTarget: box }) => {
    try {
      accept(box.value);
      box.setCustomValidity("");
      clear();
    } catch (error) {
      if (!(error instanceof FairfightError)) throw error;
      box.setCustomValidity(error.message);
      setFault(error.message);
    }
  };
  const attributes: TypedValue["attributes"] = {
    type: "text",
    value: typed ?? shown,
    "aria-invalid": fault !== undefined,
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: false,
    ref: (box) => box?.setCustomValidity(fault ?? ""),
    onInput: (event) => setTyped(event.currentTarget.value),
    onChange: enter,
  };
  return { attributes, fault, enter };
}
