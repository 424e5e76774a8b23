import { FairfightError } from "../../base/error.js";

/** A mistake that is one on any path. A check that plays trial games passes it on, where it would let a throw go. */
export class Slip extends FairfightError {}

const SAY_IS_SKIPPED =
  "When nobody listens, say is undefined and all that is skipped, so the odds would be another game's.";

export const SAY_ROLLS = `The dice are rolled only for say. ${SAY_IS_SKIPPED}\nRoll first, on a line of its own, and then say what came up.`;

export const SAY_CHANGES = `The fight is changed only for say. ${SAY_IS_SKIPPED}\nMake the change first, on a line of its own, and then say it.`;

export function nanMessage(field: string): string {
  return (
    `${field} became NaN, "not a number".\n` +
    "Look for a misspelt name, a field with no first value, 0 / 0, or dice text that was never given to dice.roll."
  );
}
