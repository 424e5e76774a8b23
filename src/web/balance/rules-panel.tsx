import type { VNode } from "preact";
import { BEST } from "../../game/players.js";
import type { RuleValues } from "../../rules/rule.js";
import { gameTitle } from "../shell/masthead.js";
import type { ViewProps } from "../shell/view-props.js";
import { shareOut } from "../source/shares.js";
import { Choice } from "./choice.js";
import { RuleControl } from "./rule-control.js";

interface Props extends ViewProps {
  /** Every rule's value, and what it would be with none set. */
  values: RuleValues;
  usual: RuleValues;
  /** Which sides have decisions to make. */
  sides: readonly ("strategy" | "rival")[];
  onRules(changes: RuleValues): void;
}

const SIDE_NAMES = { strategy: "Strategy", rival: "Rival" };

export function RulesPanel(props: Props): VNode {
  const { source, description, preset, rules, values, usual, sides, onRules, onChange } = props;
  const presets = Object.keys(description.presets);
  // A preset that sets nothing is the defaults by another name.
  const plain = presets.find((name) => Object.keys(description.presets[name]).length === 0);
  const groupOf = (name: string): string[] | undefined => description.shares.find((group) => group.includes(name));
  const slide = (name: string, value: number): void => {
    const group = groupOf(name);
    onRules(group ? shareOut(group, values, name, value) : { [name]: value });
  };

  return (
    <section class="card rules" aria-labelledby="rules-title">
      <div class="rules-head">
        <h2 id="rules-title">
          <span class="eyebrow">Rules of</span> {source.kind === "built-in" ? gameTitle(source.name) : description.name}
        </h2>
        <button
          type="button"
          class="button small"
          disabled={Object.keys(rules).length === 0}
          onClick={() => onChange({ rules: {} })}
        >
          Reset all
        </button>
      </div>
      <div class="rule-list">
        {presets.length > 0 && (
          <Choice
            label="Preset"
            options={plain === undefined ? ["", ...presets] : presets}
            value={preset ?? plain ?? ""}
            onPick={(name) => onChange({ preset: name || undefined, rules: {} })}
          />
        )}
        {sides.map((side) => (
          <Choice
            key={side}
            label={SIDE_NAMES[side]}
            options={description.strategies}
            value={props[side] ?? BEST}
            onPick={(name) => onChange({ [side]: name === BEST ? undefined : name })}
          />
        ))}
        {Object.entries(description.rules).map(([name, rule]) => (
          <RuleControl
            key={name}
            name={name}
            rule={rule}
            value={values[name]}
            usual={usual[name]}
            onSet={(value) => onRules({ [name]: value })}
            onSlide={(value) => slide(name, value)}
          />
        ))}
        {Object.keys(description.rules).length === 0 && (
          <p class="note">
            This game declares no rules. Add one, as in <code>heroHit: rule.chance(0.6)</code>, and it gets a slider.
          </p>
        )}
      </div>
    </section>
  );
}
