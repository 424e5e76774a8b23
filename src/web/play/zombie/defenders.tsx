import type { VNode } from "preact";
import { At } from "../parts/stage.js";
import { lost, type Siege } from "./siege.js";
import type { Person, SiegeCue } from "./siege-cue.js";
import { Survivor, type Weapon } from "./survivor.js";

const FLOOR = 358;
const DOOR = 446;
const BEHIND_FIGHTER = 382;

/** The line of survivors, from the fighter at the door back into the hall. */
export function Defenders({ siege: { now, before }, beat }: { siege: Siege; beat: number }): VNode {
  // The dying keep their places for one beat, and the rest close up after it.
  const dying = lost(before, now);
  const line = dying.length > 0 ? before.line : now.line;
  const scavenger = now.event === "supplyRun" ? before.last : undefined;
  return (
    <g>
      {line.toReversed().map((person, fromBack) => {
        const place = line.length - 1 - fromBack;
        const role = dying.includes(person) ? "dying" : place === 0 ? "fighter" : "waiting";
        return (
          <At key={person.id} x={place === 0 ? DOOR : `(${BEHIND_FIGHTER} - ${place - 1} * var(--spacing))`} y={FLOOR}>
            {person.id !== scavenger?.id && (
              <g key={place === 0 ? beat : 0} class={role} style={{ "--place": place }}>
                <Survivor look={person.id} weapon={place === 0 ? weaponOf(person, now) : undefined} />
              </g>
            )}
            {place === 0 && (
              <text class="name-tag" y="28">
                {person.name}
              </text>
            )}
          </At>
        );
      })}
      {now.event === "supplyRun" && scavenger && (
        <At key="scavenger" x={DOOR + 110} y={FLOOR + 8}>
          <g class={now.survived ? "scavenger" : "scavenger caught"}>
            <Survivor look={scavenger.id} />
            {now.haul > 0 && <path class={`haul ${now.supply}`} d="M6-56h30v24H6zM6-56l30 24m0-24L6-32" />}
          </g>
        </At>
      )}
    </g>
  );
}

/** The last round is still fired from the gun. */
function weaponOf({ ammo }: Person, now: SiegeCue): Weapon {
  if (now.event === "attack") return now.weapon;
  return ammo > 0 ? "gun" : "blunt";
}
