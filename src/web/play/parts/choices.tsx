import type { ComponentChildren, VNode } from "preact";
import { hintFigures, hintsSubject } from "../../../format/play.js";
import type { Choice } from "../../../game/fight.js";
import { shortcutKeys } from "../../../play/match-answer.js";
import type { Hints } from "../../../play/screen.js";
import { useHotkeys } from "./use-hotkeys.js";

interface ChoicesProps<Option extends Choice> {
  label: string;
  options: readonly Option[];
  /** What a button shows. By default, its option. */
  face?(option: Option): ComponentChildren;
  /** False where a key pressed once too often would do harm. */
  hasKeys?: boolean;
  /** Keys beyond the one that the terminal gives each option. */
  moreKeys?: Readonly<Record<string, Option>>;
  hints?: Hints;
  /** Dims the buttons while there is nothing to choose. They keep their place and the keyboard's focus. */
  isIdle?: boolean;
  /** Each click of a quick run counts. Elsewhere a double click would answer a question that hasn't been seen. */
  isRapid?: boolean;
  onChoose(option: Option): void;
}

/** A button and a key for each option. */
export function Choices<Option extends Choice>(props: ChoicesProps<Option>): VNode {
  const { label, options, face = String, hasKeys = true, moreKeys = {}, hints, isIdle, isRapid, onChoose } = props;
  const keys = (hasKeys && shortcutKeys(options)) || [];
  const figures = hints && hintFigures(hints);
  const bindings = [...keys.map((key, index) => [key, options[index]] as const), ...Object.entries(moreKeys)];
  useHotkeys(new Map(bindings.map(([key, option]) => [key, () => onChoose(option)])));
  return (
    <fieldset class="choices">
      <legend class="eyebrow">{label}</legend>
      {options.map((option, index) => (
        <button
          key={index}
          type="button"
          class="button"
          aria-disabled={isIdle}
          aria-keyshortcuts={keys[index]}
          onClick={({ detail: clicks }) => (clicks < 2 || isRapid) && onChoose(option)}
          onKeyDown={(event) => event.repeat && event.key === "Enter" && event.preventDefault()}
        >
          {face(option)}
          {keys[index] && <KeyCap name={keys[index]} />}
          {hints && (
            <small class="choice-odds">
              {hintsSubject(hints)}: {figures?.[index]}
            </small>
          )}
        </button>
      ))}
    </fieldset>
  );
}

/** The picture of a key. Its button tells screen readers by `aria-keyshortcuts`. */
export function KeyCap({ name }: { name: string }): VNode {
  return (
    <span aria-hidden="true" class="key-cap">
      {name}
    </span>
  );
}
