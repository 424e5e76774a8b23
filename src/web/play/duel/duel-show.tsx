import type { VNode } from "preact";
import { HEIGHTS } from "../../../games/duel/heights.js";
import { DEFENDERS } from "../../../games/duel/questions.js";
import type { ByHeight } from "../../../games/index.js";
import { parseRuleValue } from "../../../rules/rule.js";
import { Button } from "../../shell/controls.js";
import { NumberField } from "../parts/number-field.js";
import { Picker } from "../parts/picker.js";
import type { LobbyProps, Show } from "../show.js";
import { type Bout, boutScript } from "./bout.js";
import { DuelScene } from "./duel-scene.js";

export const duelShow: Show<Bout> = {
  ...boutScript,
  Scene: DuelScene,
  Lobby,
  lobbyRules: ["rounds", "attacker", "defender", ...HEIGHTS],
};

function Lobby({ description, values, setRule, setRules }: LobbyProps): VNode {
  const mix = values as ByHeight;
  const watched = values.attacker === "pattern" ? "pattern" : "mix";
  return (
    <>
      <Picker
        label="Defender"
        options={DEFENDERS}
        value={String(values.defender)}
        onChange={(defender) => setRules({ defender })}
      />
      <div class="lobby-row">
        <NumberField
          label="Rounds"
          size={3}
          value={Number(values.rounds)}
          parse={(typed) => Number(parseRuleValue(description.rules.rounds, typed, "Rounds"))}
          onChange={(rounds) => setRules({ rounds })}
        />
        <Button
          label="Fight it yourself"
          look="primary"
          type="submit"
          onClick={() => setRules({ attacker: "human" })}
        />
      </div>
      <fieldset class="lobby-row mix">
        <legend class="eyebrow">Or let a {watched} strike for you</legend>
        {watched === "mix" &&
          HEIGHTS.map((height) => (
            <label key={height} data-height={height}>
              {height} <b>{Math.round(100 * mix[height])}%</b>
              <input
                type="range"
                value={Math.round(100 * mix[height])}
                onInput={({ currentTarget }) => setRule(height, currentTarget.valueAsNumber / 100)}
              />
            </label>
          ))}
        <button type="submit" class="button" onClick={() => setRules({ attacker: watched })}>
          Watch the {watched}
        </button>
      </fieldset>
    </>
  );
}
