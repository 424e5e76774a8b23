// Ways to choose one path of the dice, for walks through a game.

import type { Steer } from "./replay-dice.js";
import { generatorFor } from "./seed.js";
import { SeededDice } from "./seeded-dice.js";

/** A number from 0 up to 1. */
export type Random = () => number;

export function seededRandom(seed: number, stream: number): Random {
  const generator = generatorFor(seed, stream);
  return () => (generator.next() >>> 0) / 2 ** 32;
}

/** The engine's walks are seeded, so that a game always gets the same verdict. */
export function fixedRandom(stream: number): Random {
  const dice = new SeededDice(0, stream);
  return () => {
    dice.beginStep();
    return dice.between(0, 2 ** 30 - 1) / 2 ** 30;
  };
}

/** A stepper counts round the menu, and every small number divides this one. */
export function anyAction(random: Random): number {
  return Math.floor(random() * 720_720);
}

/** Every branch alike, however unlikely. */
export function evenly(random: Random): Steer {
  return (size) => Math.floor(random() * size);
}

/** As real dice fall, or if `random` leans, as loaded ones do. */
export function naturally(random: (depth: number) => number): Steer {
  return (size, chances, depth) => branchAt(random(depth), size, chances);
}

/** The branch in which a number from 0 up to 1 falls, when the branches' chances are laid end to end. */
export function branchAt(spot: number, size: number, chances: ArrayLike<number> | undefined): number {
  if (chances === undefined) return Math.floor(spot * size);
  let branch = 0;
  for (let rest = spot; branch < chances.length - 1 && rest >= chances[branch]; branch++) rest -= chances[branch];
  return branch;
}

/** Along the given branches as far as they fit, and then as `otherwise` says. */
export function along(branches: readonly number[], otherwise: Steer = () => 0): Steer {
  return (size, chances, depth) => (branches[depth] < size ? branches[depth] : otherwise(size, chances, depth));
}
