import type { VNode } from "preact";
import { Button } from "../../shell/controls.js";
import type { Show } from "../show.js";
import { BarrelScene } from "./barrel-scene.js";
import { type Chase, chaseScript } from "./chase.js";

export const barrelShow: Show<Chase> = { ...chaseScript, Scene: BarrelScene, Lobby, lobbyRules: [] };

function Lobby(): VNode {
  return (
    <div class="lobby-row">
      <p>Run up to Gorilla and jump on him, before the barrel catches up.</p>
      <Button label="Start the chase" look="primary" type="submit" />
    </div>
  );
}
