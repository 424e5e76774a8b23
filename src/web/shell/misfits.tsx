import type { VNode } from "preact";
import type { Rules, RuleValues } from "../../rules/rule.js";
import { without } from "../answers/asked.js";
import type { Address, Misfit } from "./address.js";
import { Button, Select } from "./controls.js";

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
      if (key === "strategies") return { ...now, strategies: without(now.strategies ?? {}, [name]) };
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
            <Select
              aria-label={`Give the value of ${misfit.name} to`}
              options={["", ...heirs]}
              value=""
              face={(name) => name || "Give it to…"}
              onPick={(heir) => drop(misfit, heir)}
            />
          )}
          <Button label="Drop it" onClick={() => drop(misfit)} />
        </div>
      ))}
    </>
  );
}
