import type { VNode } from "preact";
import { grouped } from "../../base/error.js";
import type { Progress } from "../../game/report.js";
import { Icon } from "../shell/icon.js";
import "./working.css";

const UNITS: Readonly<Record<Progress["unit"], string>> = { states: "positions", games: "games", points: "points" };

/** Shows that long work goes on, how far it has come, and a button that stops it. */
export function Working({ label, progress, onStop }: { label: string; progress?: Progress; onStop(): void }): VNode {
  const total = progress?.total === undefined ? "" : ` of ${grouped(progress.total)}`;
  return (
    <div class="work-line">
      <span class="spinner" />
      <span>{progress ? `${label}: ${grouped(progress.done)}${total} ${UNITS[progress.unit]}` : `${label}…`}</span>
      <button type="button" class="button small" onClick={onStop}>
        <Icon name="stop" />
        Stop
      </button>
    </div>
  );
}
