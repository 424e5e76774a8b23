import type { VNode } from "preact";
import { KeyCap } from "../parts/choices.js";
import { Banner, Caption, Gauge, Stage } from "../parts/stage.js";
import { useHotkeys } from "../parts/use-hotkeys.js";
import type { SceneProps } from "../show.js";
import type { Chase } from "./chase.js";
import { Jungle } from "./jungle.js";
import { Overview } from "./overview.js";
import { PLACES_IN_SIGHT, Track } from "./track.js";
import "./scenery.css";
import "./action.css";

const JUMP_KEYS = [" ", "arrowup", "j"];

export function BarrelScene({ picture, hasStarted, beat, onRelease, children }: SceneProps<Chase>): VNode {
  const { start, now, news } = picture;
  const isOver = now.event === "win" || now.event === "lose";
  const isLive = hasStarted && !isOver;
  const gap = now.barrel - now.mario;
  const jump = (): void => onRelease?.();
  // Even after the last jump, or a Space too many would press the control that was last clicked.
  useHotkeys(new Map(hasStarted ? JUMP_KEYS.map((key) => [key, jump]) : []));

  const art = (
    <g onPointerDown={jump}>
      <Jungle />
      <Track chase={picture} beat={beat} isReady={onRelease !== undefined} />
    </g>
  );
  return (
    <>
      <Stage
        mood={`chase at-${now.event}`}
        label={`A bridge with Gorilla at ${now.gorilla}, Mario at ${now.mario} and the barrel at ${now.barrel}`}
        art={art}
      >
        {hasStarted ? (
          <ul class="gauges">
            <Gauge icon="heart">{now.health} health</Gauge>
            <Gauge>{now.move === 0 ? "Start" : `Move ${now.move}`}</Gauge>
            <Gauge>{gap > 0 ? `Barrel ${gap} behind` : "Barrel hits"}</Gauge>
          </ul>
        ) : (
          <Banner title="Mario and the Barrel" tone="title" />
        )}
        {start.barrel - start.gorilla >= PLACES_IN_SIGHT && <Overview chase={picture} />}
        {now.event === "win" && <Banner title="Mario wins" tone="good" />}
        {now.event === "lose" && <Banner title="Flattened" tone="bad" />}
      </Stage>
      {hasStarted && <Caption lines={[news ?? { text: onRelease ? "Now! Jump!" : "Mario runs at Gorilla." }]} />}
      {isLive && (
        <button
          type="button"
          class="button primary jump"
          aria-disabled={!onRelease}
          aria-keyshortcuts="Space"
          onClick={jump}
        >
          Jump <KeyCap name="space" />
        </button>
      )}
      {children}
    </>
  );
}
