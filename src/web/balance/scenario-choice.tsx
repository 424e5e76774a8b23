import type { VNode } from "preact";
import type { ScenarioOptions } from "../../studies/scenarios.js";
import { useSaved } from "../kept/kept.js";
import { Chips, Choice, picked, TextBox } from "./choice.js";
import type { PanelProps } from "./panel-props.js";

interface Form {
  /** Those of the game's own that are not wanted, so that a new one is. */
  leftOut: string[];
  rule?: string;
  values: string;
}

export interface ScenarioChoice {
  options: Required<Pick<ScenarioOptions, "scenarios" | "for">>;
  /** The rule with a scenario for each value, if there is one. */
  rule: string;
  controls: VNode;
}

/** Which scenarios the Target and Check tabs answer for. */
export function useScenarioChoice({ description, variables }: PanelProps): ScenarioChoice {
  const [form, setForm] = useSaved<Form>("scenarios", () => ({ leftOut: [], values: "" }));
  const names = description.scenarios.map(({ name }) => name);
  const scenarios = names.filter((name) => !form.leftOut.includes(name));
  const rules = ["", ...variables.filter((name) => !description.rules[name].cell)];
  const rule = picked(form.rule, rules);
  const tick = (ticked: string[]): void =>
    setForm({ ...form, leftOut: names.filter((name) => !ticked.includes(name)) });
  const controls = (
    <>
      {names.length > 0 && <Chips label="In the scenarios" options={names} ticked={scenarios} onTick={tick} />}
      <div class="study-form">
        <Choice
          label="For each"
          options={rules}
          value={rule}
          onPick={(rule) => setForm({ ...form, rule, values: "" })}
        />
        {rule && (
          <TextBox
            label="Of the values"
            key={rule}
            defaultValue={form.values}
            placeholder="all, or as in 1..5"
            onChange={(event) => setForm({ ...form, values: event.currentTarget.value })}
          />
        )}
      </div>
    </>
  );
  return { options: { scenarios, for: rule ? { [rule]: form.values.trim() || true } : {} }, rule, controls };
}
