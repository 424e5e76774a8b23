import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { FairfightError } from "../../base/error.js";
import { checkPlayer, playerText } from "../../game/saved-player.js";
import { baseOf } from "../../game/skill.js";
import { download } from "../download.js";
import { useSaved } from "../kept/kept.js";
import { usePlayers } from "../kept/players.js";
import { Working } from "../odds/working.js";
import { Button } from "../shell/controls.js";
import { ProblemMessage } from "../shell/problem-message.js";
import { Choice } from "./choice.js";
import type { PanelProps } from "./panel-props.js";
import { useStudy } from "./study.js";

const MINUTES = ["0.25", "1", "3", "10"];

export function TrainPanel(panel: PanelProps): VNode {
  const { description, question, onStrategy } = panel;
  const [minutes, setMinutes] = useSaved("minutes", () => MINUTES[0]);
  const [fault, setFault] = useState<string>();
  const players = usePlayers();
  // The seat that is being asked about learns, whoever sits there now.
  const study = useStudy(panel, { task: "train", form: { strategy: undefined } });
  const { work } = study;
  const from = question.savedPlayers[baseOf(question.strategy ?? "")];

  const start = async (): Promise<void> => {
    const before = study.found;
    await study.run({ minutes: Number(minutes), from });
    if (study.found === undefined || study.found === before) return;
    const name = players.keep(`${description.name}-player.json`, study.found.value.player);
    // The player lives on the shelf from now on, and no later change of the settings puts it out of date.
    study.found = undefined;
    if (study.isWatched) onStrategy(name);
  };
  const open = async (file: File): Promise<void> => {
    try {
      const player = checkPlayer(await file.text(), file.name);
      onStrategy(players.keep(file.name, player));
      setFault(undefined);
    } catch (error) {
      if (!(error instanceof FairfightError)) throw error;
      setFault(error.message);
    }
  };

  return (
    <>
      <div class="study-form">
        <Choice label="Minutes, at most" options={MINUTES} value={minutes} onPick={setMinutes} />
        <p class="note">
          A trained player is one more strategy, and needs no more practice. Download it to keep it, or to put it in
          your game. Stopping early keeps the strongest so far.
        </p>
      </div>
      <div class="actions">
        <Button label={from ? "Train it further" : "Train a player"} look="primary" disabled={!!work} onClick={start} />
        <label class="button">
          Open a saved player
          <input
            type="file"
            class="unseen"
            accept=".json"
            onChange={({ currentTarget }) => {
              for (const file of currentTarget.files ?? []) open(file);
              currentTarget.value = "";
            }}
          />
        </label>
        {work && <Working label="Learning to play" progress={work.progress} onStop={() => study.stop()} />}
      </div>
      {fault && <ProblemMessage problem={{ kind: "input", message: fault }} />}
      {study.setback && !work && <ProblemMessage problem={study.setback.problem} />}
      {Object.entries(players.all).map(([name, player]) => (
        <p key={name} class="actions">
          <b>{name}</b>
          <Button label="Use" aria-label={`Use ${name}`} disabled={player === from} onClick={() => onStrategy(name)} />
          <Button
            label="Download"
            aria-label={`Download ${name}`}
            icon="download"
            onClick={() => download(name, playerText(player))}
          />
        </p>
      ))}
    </>
  );
}
