import type { VNode } from "preact";
import { HEIGHTS } from "../../../games/duel/heights.js";
import type { Round } from "./bout.js";

/** A long bout starts with room for this many rounds, and narrows them as it goes on. */
const EMPTY_COLUMNS = 20;

/**
 * The chances that each round's guard was drawn from, stacked high over medium over low, with the strike marked in
 * its band. It never shows the chances of the coming round, which would give the game away.
 */
export function GuardChart({ rounds, length }: { rounds: readonly Round[]; length: number }): VNode {
  const last = rounds.at(-1);
  const chances = last?.chances;
  return (
    <figure class="guard-chart">
      <figcaption>
        <span class="eyebrow">The defender's chances{last && ` in round ${last.round}`}</span>
        <span>● hit ✕ blocked</span>
      </figcaption>
      <div
        class="guard-rounds"
        aria-hidden="true"
        style={{ "--rounds": Math.max(rounds.length, Math.min(length, EMPTY_COLUMNS)) }}
      >
        {rounds.map((round) => (
          <div key={round.round}>
            {HEIGHTS.map((height) => (
              <i key={height} data-height={height} style={{ height: `${100 * round.chances[height]}%` }} />
            ))}
            <b
              data-strike={round.result}
              style={{ "--middle": middleOfBand(round), "--ring": `var(--${round.attack})` }}
            />
          </div>
        ))}
      </div>
      <ul>
        {HEIGHTS.map((height) => (
          <li key={height} data-height={height}>
            {height} <b>{chances ? `${Math.round(100 * chances[height])}%` : "–"}</b>
          </li>
        ))}
      </ul>
    </figure>
  );
}

/** As a share of the way down. */
function middleOfBand({ attack, chances }: Round): number {
  const above = HEIGHTS.slice(0, HEIGHTS.indexOf(attack));
  return above.reduce((sum, height) => sum + chances[height], chances[attack] / 2);
}
