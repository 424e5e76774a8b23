import type { VNode } from "preact";
import { useContext, useRef } from "preact/hooks";
import { formatNumber } from "../../../format/number.js";
import { PLAYER, SIDES } from "../../../game/decision.js";
import { IsForAuthor } from "../../shell/audience.js";
import { Button, Select } from "../../shell/controls.js";
import { Choices } from "../parts/choices.js";
import { Picker } from "../parts/picker.js";
import { Banner, Stage } from "../parts/stage.js";
import type { LobbyProps, SceneProps, Show } from "../show.js";
import { Tabletop } from "./tabletop.js";
import { type Tale, taleScript } from "./tale.js";
import "./story.css";

/** Stands for no preset. It has brackets so that it can't be taken for one of the game's. */
const NO_PRESET = "(none)";
const FIRST_TO_MOVE = "(first to move)";

export const storyShow: Show<Tale> = { ...taleScript, Scene, Lobby, lobbyRules: [] };

function Scene({ description, picture, hasStarted, beat, decision, onAnswer, children }: SceneProps<Tale>): VNode {
  const { lines, result, step } = picture;
  // The buttons stay between decisions, or a game of many would keep taking them from under the player.
  const offered = useRef(decision);
  offered.current = decision ?? (step > 0 ? offered.current : undefined);
  const isForAuthor = useContext(IsForAuthor);
  const isOpening = step <= (offered.current ? 1 : 0);
  const latest = lines.at(-1)?.passage;
  return (
    <>
      <Stage mood="tale" label="Dice on a gaming table" art={<Tabletop throws={beat} />}>
        {hasStarted ? (
          <div class="page" role="status">
            {lines.map(({ text, tone, passage }, index) => (
              <p key={`${passage} ${index}`} class={passage === latest ? "latest" : undefined} data-tone={tone}>
                {text}
              </p>
            ))}
            {lines.length === 0 && isOpening && <p class="latest">{description.about ?? description.name}</p>}
            {lines.length === 0 && !isOpening && (
              <p>Nothing has been said yet.{isForAuthor && ' A game narrates with say?.("…").'}</p>
            )}
          </div>
        ) : (
          <Banner title={description.name} tone="title">
            {description.about}
          </Banner>
        )}
      </Stage>
      {result && (
        <div class="tale-result" role="status">
          <h2>
            <span class="eyebrow">outcome</span> {result.outcome}
          </h2>
          {Object.entries({ ...result.measures, ...result.texts }).map(([name, value]) => (
            <p key={name}>
              <span class="eyebrow">{name}</span> {typeof value === "string" ? value : formatNumber(value)}
            </p>
          ))}
        </div>
      )}
      {offered.current && !result && offered.current.table.length > 0 && (
        <dl class={decision ? "in-sight" : "in-sight past"} aria-label="What you can see">
          {offered.current.table.map(([name, text]) => (
            <div key={name}>
              <dt>{name}</dt>
              <dd>{text}</dd>
            </div>
          ))}
        </dl>
      )}
      {offered.current && !result && (
        <Choices
          label="Your choice"
          options={offered.current.choices}
          hints={decision?.hints}
          isIdle={!decision}
          onChoose={(choice) => decision && onAnswer(choice)}
        />
      )}
      {children}
    </>
  );
}

function Lobby(props: LobbyProps): VNode {
  const { description, preset = NO_PRESET, seat, values, setRule, onPreset, onSeat, hintsSwitch } = props;
  const seats = description.seats[0] === SIDES[PLAYER] ? description.seats : [FIRST_TO_MOVE, ...description.seats];
  const presets = Object.keys(description.presets);
  return (
    <>
      {presets.length > 0 && (
        <Picker
          label="Preset"
          options={Object.fromEntries([NO_PRESET, ...presets].map((name) => [name, ""]))}
          value={preset}
          onChange={(name) => onPreset(name === NO_PRESET ? undefined : name)}
        />
      )}
      <div class="lobby-row">
        {Object.entries(description.rules).map(
          ([name, { kind, options }]) =>
            kind === "unit" && (
              <label key={name} class="field">
                {name}
                <Select options={options ?? []} value={values[name]} onPick={(unit) => setRule(name, unit)} />
              </label>
            ),
        )}
        {description.seats.length > 1 && (
          <label class="field">
            Your seat
            <Select
              options={seats}
              value={seat ?? seats[0]}
              onPick={(name) => onSeat(name === seats[0] ? undefined : name)}
            />
          </label>
        )}
        {hintsSwitch}
        <Button label="Start the game" look="primary" type="submit" />
      </div>
    </>
  );
}
