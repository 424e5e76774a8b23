import type { VNode } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { resolveSeed } from "../../dice/seed.js";
import { differences } from "../answers/asked.js";
import { useSaved } from "../kept/kept.js";
import { Button } from "../shell/controls.js";
import { Notices } from "../shell/problem-message.js";
import { useRuleSettings } from "../shell/rule-settings.js";
import type { ViewProps } from "../shell/view-props.js";
import { describeOpponents, opponentsOf } from "./opponents.js";
import { ChangedRules } from "./parts/changed-rules.js";
import { Controls, LOBBY_ID } from "./parts/controls.js";
import { HintsSwitch } from "./parts/hints-switch.js";
import { Interlude } from "./parts/interlude.js";
import { Transcript } from "./parts/transcript.js";
import { useSitting } from "./playback/sitting.js";
import type { Show } from "./show.js";
import "./theater.css";

/** Puts on one show: the lobby first, then the game, with the controls above it and the transcript beside it. */
export function Theater<Picture>({ show, ...view }: ViewProps & { show: Show<Picture> }): VNode {
  const { source, description, rules, seat, savedPlayers, onChange } = view;
  const opponents = opponentsOf(view);
  const against = describeOpponents(opponents);
  const preset = view.preset ?? show.lobbyPreset;
  const [spareSeed, setSpareSeed] = useState(() => resolveSeed());
  const [speed, setSpeed] = useSaved("speed", () => 1);
  const [hints, setHints] = useSaved("hints", () => false);
  const [starting, setStarting] = useState<{ isRunning: boolean }>();
  const lobby = useRef<HTMLFormElement>(null);
  const scene = useRef<HTMLDivElement>(null);

  const settings = useRuleSettings({ ...view, preset });
  const { values } = settings;
  const { sitting, playback, transcript, begin, resume, leave } = useSitting(show, description.name);
  const seed = view.seed ?? sitting?.order.seed ?? spareSeed;
  const asked = { source, rules: values, ...opponents };
  const changes = sitting && [
    ...differences(sitting.asked, asked, description.rules),
    ...(seed === sitting.order.seed ? [] : [`the seed was ${sitting.order.seed}`]),
    ...(seat === sitting.order.seat ? [] : ["you took another seat"]),
  ];

  // The click that starts a game may change a setting too, so the order is written once that has come back.
  useLayoutEffect(() => {
    if (starting === undefined) return;
    const chosen = Object.fromEntries(show.lobbyRules.map((name) => [name, values[name]]));
    onChange({ seed });
    begin(
      asked,
      { preset, rules: { ...chosen, ...rules }, seed, seat, ...opponents, savedPlayers, hints },
      starting.isRunning,
    );
    // The keys are now for the game, unless it is being stepped through. On a phone the button lay far below the stage.
    if (starting.isRunning) scene.current?.focus({ preventScroll: true });
    scene.current?.parentElement?.scrollIntoView({ block: "nearest" });
  }, [starting]);
  useEffect(() => playback?.setSpeed(speed), [playback, speed]);

  const start = (isRunning = true): void => setStarting({ isRunning });

  function changeSeed(typed: number): void {
    onChange({ seed: typed });
    if (playback && typed !== seed) start();
  }

  function returnToLobby(): void {
    onChange({ seed: undefined });
    setSpareSeed(resolveSeed());
    leave();
  }

  return (
    <div class="theater" style={{ "--tempo": 1 / speed }}>
      <section class="card playhouse" aria-label="Game">
        <Controls
          {...{ playback, speed, seed }}
          onSpeed={setSpeed}
          onSeed={changeSeed}
          onStart={(isRunning) => lobby.current?.reportValidity() && start(isRunning)}
          onReplay={() => start()}
          onNewGame={returnToLobby}
        />
        {changes && changes.length > 0 && (
          <div class="message misfit">
            <p>This game goes on under earlier settings: {changes.join(", ")}.</p>
            <Button label="Start again with the new ones" onClick={() => start()} />
          </div>
        )}
        {playback?.hasStrayed && (
          <p class="message">
            The same seed and answers gave another game this time, so this is not where you left off.
          </p>
        )}
        <div class="scene" ref={scene} tabIndex={-1}>
          <show.Scene
            description={description}
            picture={playback?.picture ?? show.opening(values)}
            hasStarted={playback !== undefined}
            beat={playback?.beats ?? 0}
            decision={playback?.decision}
            onAnswer={(answer) => playback?.answer(answer)}
            onAnswerAhead={(answer) => playback?.answerAhead(answer)}
            onRelease={playback?.isHeld ? () => playback.advance() : undefined}
          >
            {playback ? (
              <Interlude
                playback={playback}
                hasHints={sitting?.order.hints === true}
                onResume={resume}
                onNewGame={returnToLobby}
              />
            ) : (
              <form
                id={LOBBY_ID}
                class="lobby"
                ref={lobby}
                onSubmit={(event) => {
                  event.preventDefault();
                  start();
                }}
              >
                <show.Lobby
                  {...{ description, preset, seat, ...settings }}
                  onSeat={(chosen) => onChange({ seat: chosen })}
                  onPreset={(chosen) => onChange({ preset: chosen })}
                  hintsSwitch={<HintsSwitch isOn={hints} onChange={setHints} />}
                />
                {against && <p class="note">{against}</p>}
                <ChangedRules
                  declared={description.rules}
                  rules={rules}
                  except={show.lobbyRules}
                  onChange={(kept) => onChange({ rules: kept })}
                />
              </form>
            )}
          </show.Scene>
          <Notices notices={playback?.notices ?? []} />
        </div>
      </section>
      <Transcript
        key={transcript?.number}
        lines={transcript?.lines ?? []}
        fileName={`${description.name}-${transcript?.seed}.txt`}
      />
    </div>
  );
}
