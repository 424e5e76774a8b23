import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import { resolveSeed } from "../../../dice/seed.js";
import { Select } from "../../shell/controls.js";
import type { Playback } from "../playback/playback.js";
import { Glyph, type GlyphName } from "./glyph.js";
import { NumberField } from "./number-field.js";
import "./controls.css";

/** The seed is outside the lobby's form, but no game starts while it is wrong. */
export const LOBBY_ID = "lobby";

const SPEEDS = [0.5, 1, 2, 4, 16];

interface ControlsProps {
  /** Absent in the lobby. */
  playback?: Pick<Playback<unknown>, "isRunning" | "isOver" | "prompt" | "setRunning" | "step" | "skip">;
  speed: number;
  seed: number;
  onSpeed(speed: number): void;
  onSeed(seed: number): void;
  onStart(isRunning: boolean): void;
  onReplay(): void;
  onNewGame(): void;
}

export function Controls(props: ControlsProps): VNode {
  const { playback, speed, seed, onSpeed, onSeed, onStart, onReplay, onNewGame } = props;
  const controls = useRef<HTMLDivElement>(null);
  const replay = (): void => void (controls.current?.querySelector("input")?.reportValidity() && onReplay());
  const live = playback?.isOver ? undefined : playback;
  const movable = live?.prompt ? undefined : live;
  return (
    <div class="controls" ref={controls}>
      <Control
        icon={live?.isRunning ? "pause" : "run"}
        label={live?.isRunning ? "Pause" : "Run"}
        onClick={playback ? live && (() => live.setRunning(!live.isRunning)) : () => onStart(true)}
      />
      <Control icon="step" label="Step" onClick={playback ? movable && (() => movable.step()) : () => onStart(false)} />
      <Control icon="skip" label="Skip" hint="Skip to the next decision" onClick={movable && (() => movable.skip())} />
      <Control icon="replay" label="Replay" hint="Start again with this seed" onClick={playback && replay} />
      <Control icon="die" label="New" hint="Set up a new game" onClick={onNewGame} />
      <div class="control-fields">
        <label class="field">
          Speed
          <Select options={SPEEDS} value={speed} face={(each) => `${each}×`} onPick={onSpeed} />
        </label>
        <NumberField label="Seed" form={LOBBY_ID} size={9} value={seed} parse={resolveSeed} onChange={onSeed} />
      </div>
    </div>
  );
}

/** With nothing to do it is dimmed but not disabled, which would take the keyboard's focus away in mid-game. */
function Control(props: { icon: GlyphName; label: string; hint?: string; onClick?: () => void }): VNode {
  return (
    <button type="button" class="control" title={props.hint} aria-disabled={!props.onClick} onClick={props.onClick}>
      <Glyph name={props.icon} />
      {props.label}
    </button>
  );
}
