import { FairfightError, quote } from "../base/error.js";
import type { Dice } from "./dice.js";

export type RollValue = number | string | boolean;
export type RollBody = (dice: Dice, ...args: RollValue[]) => RollValue;

/** Dice that can treat a whole compound roll as one draw. */
export interface CompoundDice extends Dice {
  /** `defined` is what `defineRoll` gave for the body. */
  compound(body: RollBody, args: RollValue[], defined: object): RollValue;
}

/**
 * A speed-up for a roll of many dice, such as a whole attack. It must read nothing but its arguments and the dice.
 *
 * The exact engine works out its distribution once for each set of arguments, and from then on it is one draw.
 */
export function defineRoll<Args extends RollValue[], Result extends RollValue>(
  roll: (dice: Dice, ...args: Args) => Result,
): (dice: Dice, ...args: Args) => Result {
  const body = roll as unknown as RollBody;
  return function defined(dice, ...args) {
    if (typeof dice?.chance !== "function") {
      throw new FairfightError("A defineRoll takes the dice first, as in attack(dice, bonus).");
    }
    for (const argument of args) if (argument !== undefined) checkRollValue(argument, "arguments");
    const result = isCompound(dice) ? dice.compound(body, args, defined) : body(dice, ...args);
    checkRollValue(result, "results");
    return result as Result;
  };
}

function isCompound(dice: Dice): dice is CompoundDice {
  return "compound" in dice;
}

function checkRollValue(value: unknown, role: string): void {
  if (typeof value === "number" || typeof value === "string" || typeof value === "boolean") return;
  throw new FairfightError(`A defineRoll's ${role} must be numbers, strings or booleans, not ${quote(value)}.`);
}
