import type { VNode } from "preact";
import { grouped } from "../../base/error.js";
import type { Progress } from "../../game/report.js";
import { Button } from "../shell/controls.js";
import "./working.css";

const UNITS: Readonly<Record<string, string>> = { states: "positions" };

/** Shows that long work goes on, how far it has come, and a button that stops it. */
export function Working({ label, progress, onStop }: { label: string; progress?: Progress; onStop(): void }): VNode {
  return (
    <div class="work-line">
      <span class="spinner" />
      <span>{progress ? describeProgress(label, progress) : `${label}…`}</span>
      <Button label="Stop" icon="stop" onClick={onStop} />
    </div>
  );
}

function describeProgress(label: string, { unit, done, total }: Progress): string {
  if (unit === "practice") return `Learning to play: ${Math.floor(done)}%`;
  return `${label}: ${grouped(done)}${total === undefined ? "" : ` of ${grouped(total)}`} ${UNITS[unit] ?? unit}`;
}
