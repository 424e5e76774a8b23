import type { VNode } from "preact";
import type { Rules, RuleValues } from "../../rules/rule.js";
import { without } from "../answers/asked.js";
import type { Address, Misfit } from "./address.js";

interface Props {
  misfits: readonly Misfit[];
  declared: Rules;
  /** The rules that have a value of their own. */
  set: RuleValues;
  onChange(change: (now: Address) => Address): void;
}

/** The settings that are not in force. A rule may only have been renamed, so its value can be handed on. */
export function Misfits({ misfits, declared, set, onChange }: Props): VNode {
  const heirs = Object.keys(declared).filter((name) => !Object.hasOwn(set, name));
  const drop = ({ key, name, typed }: Misfit, heir?: string): void =>
    onChange((now) => {
      if (key !== "rules") return { ...now, [key]: undefined };
      return { ...now, rules: { ...without(now.rules, [name]), ...(heir && { [heir]: typed }) } };
    });
  return (
    <>
      {misfits.map((misfit) => (
        <div key={misfit.name} class="message misfit">
          <p role="alert">
            <strong>
              {misfit.name}={String(misfit.typed)} is set aside.
            </strong>{" "}
            {misfit.reason}
          </p>
          {misfit.key === "rules" && !Object.hasOwn(declared, misfit.name) && heirs.length > 0 && (
            <select
              aria-label={`Give the value of ${misfit.name} to`}
              onChange={(event) => drop(misfit, event.currentTarget.value)}
            >
              <option value="">Give it to…</option>
              {heirs.map((name) => (
                <option key={name}>{name}</option>
              ))}
            </select>
          )}
          <button type="button" class="button small" onClick={() => drop(misfit)}>
            Drop it
          </button>
        </div>
      ))}
    </>
  );
}
