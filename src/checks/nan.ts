import type { FairfightError } from "../base/error.js";
import type { Fight } from "../game/fight.js";
import { lastStoredNan } from "../load/slips/guards.js";
import { nanMessage, Slip } from "../load/slips/slip.js";
import { fieldsOf } from "../state/fields.js";

/** Rejects a fight with a field that is NaN. `maker` is the function that has just made or changed it. */
export function rejectNan(fight: Fight, maker: unknown): void {
  if (nanPath(fight) !== undefined) throw nanFault(fight, maker);
}

/** The error for a fight that is known to hold a NaN. */
export function nanFault(fight: Fight, maker: unknown = fight.step): FairfightError {
  const trace = lastStoredNan === undefined ? { source: String(maker) } : { stack: lastStoredNan };
  return new Slip(nanMessage(`The field ${nanPath(fight) ?? "that is being saved"}`), { trace });
}

function nanPath(fight: Fight): string | undefined {
  return fieldsOf(fight).find(({ value }) => Number.isNaN(value))?.path;
}
