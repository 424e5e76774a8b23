// A fight may keep the dice that `start` was given, in a field or a closure, and roll those in its steps.

import type { Dice } from "../dice/dice.js";
import { markAsApparatus } from "../state/kinds.js";

/** Methods that pass each draw on. Assigned to some dice, they take over those dice. */
export function passingTo(target: () => Dice): Dice {
  return Object.assign<Relay, Dice>(new Relay(), {
    chance: (p) => target().chance(p),
    between: (low, high) => target().between(low, high),
    pick: (options, weights) => target().pick(options, weights),
    successes: (count, p) => target().successes(count, p),
    pool: (count, sides) => target().pool(count, sides),
    roll: (text) => target().roll(text),
    random: () => target().random(),
  });
}

class Relay {}

markAsApparatus(Relay);
