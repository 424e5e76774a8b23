import type { Dice } from "../dice/dice.js";
import type { Choice, Fight } from "./fight.js";

export type Side = "player" | "rival";

export const SIDES: readonly Side[] = ["player", "rival"];

/** Whose move it is: the options of each side, as the game lists them. A side with none doesn't choose. */
export interface Decision extends Readonly<Record<Side, readonly Choice[]>> {
  /** The rival's options are those of `rivalChoices()`, and neither side sees the other's pick. */
  readonly isSecret: boolean;
}

/** Picks one of a side's options. It is asked only when that side has some. */
export type Chooser = (fight: Fight, decision: Decision, rolls: Rolls) => Choice;

export interface Rolls {
  /** What `random` and the game's own strategies roll. */
  readonly dice: Dice;
  /** What `best` and `learned` roll, so that how they choose never shifts a seed's dice. */
  readonly ownDice: Dice;
}

/** Who chooses for each side. */
export type Seats = Readonly<Record<Side, Chooser>>;

/** The player must take a choice whenever it is open, or else may take it only if nothing else is. */
export interface Restriction {
  readonly choice: Choice;
  readonly isRequired: boolean;
}

export function restricted<Open extends Decision | undefined>(decision: Open, restriction?: Restriction): Open {
  if (restriction === undefined || !decision?.player.includes(restriction.choice)) return decision;
  const player = decision.player.filter((option) => (option === restriction.choice) === restriction.isRequired);
  return player.length > 0 ? { ...decision, player } : decision;
}

/** Each option once, by name, so that nothing depends on the order in which a game lists them. */
export function inOrder(options: readonly Choice[]): Choice[] {
  const sorted: Choice[] = [];
  for (const option of options) {
    if (sorted.includes(option)) continue;
    let place = sorted.length;
    for (; place > 0 && comesBefore(option, sorted[place - 1]); place--) sorted[place] = sorted[place - 1];
    sorted[place] = option;
  }
  return sorted;
}

/** Numbers come before texts. */
function comesBefore(a: Choice, b: Choice): boolean {
  return typeof a === typeof b ? a < b : typeof a === "number";
}
