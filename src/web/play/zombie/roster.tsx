import type { VNode } from "preact";
import { grouped } from "../../../base/error.js";
import { Glyph } from "../parts/glyph.js";
import type { Siege } from "./siege.js";
import { PEOPLE_SHOWN } from "./siege-cue.js";
import { Portrait } from "./survivor.js";

/** The line by name, fighter first, each with their ammo. The dead fill the places that the living leave. */
export function Roster({ siege: { now, fallen, rules } }: { siege: Siege }): VNode {
  const living = now.alive > PEOPLE_SHOWN ? now.line.slice(0, -1) : now.line;
  const dead = fallen.toReversed().slice(0, Math.max(0, PEOPLE_SHOWN - now.alive));
  const fullLoad = Math.max(1, Number(rules.ammo), ...living.map(({ ammo }) => ammo));
  return (
    <ol class="roster" aria-label="The line, fighter first">
      {living.map(({ id, name, ammo }) => (
        <li key={id} class="living" style={{ "--load": ammo / fullLoad }}>
          <Portrait look={id} />
          <b>{name}</b>
          <span>
            <Glyph name="ammo" />
            {ammo}
            <span class="unseen"> rounds</span>
          </span>
        </li>
      ))}
      {now.alive > living.length && <li class="crowd">and {grouped(now.alive - living.length)} more</li>}
      {dead.map(({ id, name }) => (
        <li key={id} class="dead">
          <Portrait look={id} />
          <b>{name}</b>
          <span>
            <Glyph name="skull" />
            dead
          </span>
        </li>
      ))}
    </ol>
  );
}
