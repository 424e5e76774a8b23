import type { Deck } from "../../dice/deck.js";
import { DICE_METHODS } from "../../dice/dice.js";
import { isDeck } from "../../state/kinds.js";

// The class has more methods than a game may call.
const DECK_METHODS: (keyof Deck & string)[] = ["count", "add", "remove", "draw", "deal"];

const USUAL_OWNERS = [Math, Number, Object, Array, Array.prototype, String.prototype, Map.prototype, Set.prototype];

/** Whether sound games call a method of this name all the time, so that a guard on it would cost them speed. */
export function isUsualMethod(name: string): boolean {
  return [...DICE_METHODS, ...DECK_METHODS].includes(name) || USUAL_OWNERS.some((owner) => name in owner);
}

/** The methods that a game can call on a value. */
export function methodsOf(value: unknown): string[] {
  const names: string[] = [];
  for (let owner = Object(value); owner && owner !== Object.prototype; owner = Object.getPrototypeOf(owner)) {
    for (const [name, held] of Object.entries(Object.getOwnPropertyDescriptors(owner)))
      if (typeof held.value === "function" && name !== "constructor") names.push(name);
  }
  if (DICE_METHODS.every((method) => names.includes(method))) return DICE_METHODS;
  return isDeck(Object(value)) ? DECK_METHODS : [...new Set(names)];
}
