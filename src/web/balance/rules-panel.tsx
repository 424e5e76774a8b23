import type { VNode } from "preact";
import { useContext } from "preact/hooks";
import { BEST } from "../../game/players.js";
import { without } from "../answers/asked.js";
import { IsForAuthor } from "../shell/audience.js";
import { Button } from "../shell/controls.js";
import type { RuleSettings } from "../shell/rule-settings.js";
import type { ViewProps } from "../shell/view-props.js";
import { Choice } from "./choice.js";
import { RuleControl } from "./rule-control.js";
import { StrategyChoice } from "./strategy-choice.js";
import { useReplaced } from "./use-replaced.js";

interface Props extends ViewProps, RuleSettings {
  /** Which sides have decisions to make. */
  sides: readonly ("strategy" | "rival")[];
  /** The same, among the seats of `toMove()`. */
  seats: readonly string[];
}

const SIDE_NAMES = { strategy: "Strategy", rival: "Rival" };

export function RulesPanel(props: Props): VNode {
  const { title, description, preset, rules, values, usual, sides, seats, setRule, resetRule, onChange } = props;
  const isForAuthor = useContext(IsForAuthor);
  const { strategy = BEST, strategies = {} } = props;
  const presets = Object.keys(description.presets);
  // A preset that sets nothing is the defaults by another name.
  const plain = presets.find((name) => Object.keys(description.presets[name]).length === 0);
  const [, setReplaced] = useReplaced();
  const startFrom = (preset: string | undefined): void => {
    setReplaced([]);
    onChange({ preset, rules: {} });
  };

  return (
    <section class="card rules" aria-labelledby="rules-title">
      <div class="rules-head">
        <h2 id="rules-title">
          <span class="eyebrow">Rules of</span> {title}
        </h2>
        <Button label="Reset all" disabled={Object.keys(rules).length === 0} onClick={() => startFrom(preset)} />
      </div>
      <div class="rule-list">
        {presets.length > 0 && (
          <Choice
            label="Preset"
            options={plain === undefined ? ["", ...presets] : presets}
            value={preset ?? plain ?? ""}
            onPick={(name) => startFrom(name || undefined)}
          />
        )}
        {sides.map((side) => (
          <StrategyChoice
            key={side}
            label={seats.length > 0 && side === "strategy" ? "All seats" : SIDE_NAMES[side]}
            options={description.strategies}
            value={props[side] ?? BEST}
            onPick={(name) => onChange({ [side]: name === BEST ? undefined : name, strategies: undefined })}
          />
        ))}
        {seats.map((seat) => (
          <StrategyChoice
            key={`seat ${seat}`}
            label={seat}
            options={description.strategies}
            value={Object.hasOwn(strategies, seat) ? strategies[seat] : strategy}
            onPick={(name) =>
              onChange({
                strategies: name === strategy ? without(strategies, [seat]) : { ...strategies, [seat]: name },
              })
            }
          />
        ))}
        {Object.entries(description.rules)
          .filter(([, { cell }]) => !cell)
          .map(([name, rule]) => (
            <RuleControl
              key={name}
              name={name}
              rule={rule}
              value={values[name]}
              usual={usual[name]}
              settings={rules}
              onSet={(value) => setRule(name, value)}
              onReset={() => resetRule(name)}
            />
          ))}
        {Object.keys(description.rules).length === 0 && isForAuthor && (
          <p class="note">
            This game declares no rules. Add one, as in <code>heroHit: rule.chance(0.6)</code>, and it gets a slider.
          </p>
        )}
      </div>
    </section>
  );
}
