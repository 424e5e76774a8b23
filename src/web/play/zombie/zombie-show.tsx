import type { VNode } from "preact";
import { SCENARIOS } from "../../../games/zombie/setup.js";
import { parseRuleValue } from "../../../rules/rule.js";
import { Button } from "../../shell/controls.js";
import { NumberField } from "../parts/number-field.js";
import { Picker } from "../parts/picker.js";
import type { LobbyProps, Show } from "../show.js";
import { type Siege, siegeScript } from "./siege.js";
import { ZombieScene } from "./zombie-scene.js";

export const zombieShow: Show<Siege> = {
  ...siegeScript,
  Scene: ZombieScene,
  Lobby,
  lobbyRules: ["people"],
  lobbyPreset: "classic",
};

function Lobby({ description, preset, values, onPreset, setRules, hintsSwitch }: LobbyProps): VNode {
  return (
    <>
      <Picker label="Scenario" options={SCENARIOS} value={preset} onChange={onPreset} />
      <div class="lobby-row">
        <NumberField
          label="People in CBT"
          size={4}
          value={Number(values.people)}
          parse={(typed) => Number(parseRuleValue(description.rules.people, typed, "The head count"))}
          onChange={(people) => setRules({ people })}
        />
        {values.scavenging && hintsSwitch}
        <Button label="Start the siege" look="primary" type="submit" />
      </div>
    </>
  );
}
