// NaN is a fault only if a field still holds it when a step ends.
import { type Field, fieldsOf } from "../state/fields.js";
import type { Fight } from "./fight.js";
import { Slip } from "./game-fault.js";

/** Where a loaded game first stored NaN under each key since the last look. Without any, the referee needn't look. */
export let nanWrites: Map<unknown, string> | undefined;

/** The key is empty where the code works it out. */
export function noteNan(key: string, stack: string): void {
  nanWrites ??= new Map();
  if (!nanWrites.has(key)) nanWrites.set(key, stack);
}

/** Rejects a fight with a field that is NaN. `maker` is the function that has just made or changed it. */
export function rejectNan(fight: Fight, maker: unknown): void {
  const fault = nanField(fight) && nanFault(fight, maker);
  nanWrites = undefined;
  if (fault !== undefined) throw fault;
}

/** The error for a fight that is known to hold a NaN. */
export function nanFault(fight: Fight, maker: unknown = fight.step): Slip {
  const { path = "that is being saved", key } = nanField(fight) ?? {};
  const stack = nanWrites?.get(key) ?? nanWrites?.get("");
  return new Slip(
    `The field ${path} became NaN, "not a number".\n` +
      "Look for a misspelt name, a field with no first value, 0 / 0, or dice text that was never given to dice.roll.",
    { trace: stack === undefined ? { source: String(maker) } : { stack } },
  );
}

function nanField(fight: Fight): Field | undefined {
  return fieldsOf(fight).find(({ value }) => Number.isNaN(value));
}
