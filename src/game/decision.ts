import type { Dice } from "../dice/dice.js";
import type { Choice, Fight } from "./fight.js";
import type { Memory } from "./memory.js";

/**
 * A place in a game's `seatNames`: the two sides, and then every name that `toMove()` may give. So a seat's number is
 * known before any fight starts, and is the same on every thread. In any one game, some seats never decide.
 */
export type Seat = number;

export const PLAYER: Seat = 0;
export const RIVAL: Seat = 1;
/** From here on, the seats are those of `toMove()`. */
export const FIRST_NAMED: Seat = 2;

export type Side = "player" | "rival";

/** The names of the seats of a game without `toMove()`. */
export const SIDES: readonly Side[] = ["player", "rival"];

/** A list of choices for each seat. It has the two sides, and with `toMove()` goes on up to the seat that decides. */
export type Options = readonly (readonly Choice[])[];

/** Whose move it is. */
export interface Decision {
  /** As the game lists them. A seat with none doesn't choose. */
  readonly options: Options;
  /** The picks are made at once, and no seat sees another's. */
  readonly isSecret: boolean;
  /** A seat may know only what the fight's `view` has shown it. */
  readonly hasView: boolean;
  /** Then, in a game that is played from its start: by seat, all that it has seen and chosen. */
  readonly memories?: readonly Memory[];
}

/** Picks one of a seat's options. It is asked only when that seat has some. */
export type Chooser = (fight: Fight, decision: Decision, seat: Seat, rolls: Rolls) => Choice;

export interface Rolls {
  /** What `random` and the game's own strategies roll. */
  readonly dice: Dice;
  /** What `best` and `learned` roll, so that how they choose never shifts a seed's dice. */
  readonly ownDice: Dice;
}

/** Who chooses for each seat. */
export type Seats = readonly Chooser[];

/** The same, but a seat is open if its play has yet to be solved or learned. */
export type FixedSeats = readonly (Chooser | undefined)[];

/** A seat must take a choice whenever it is open, or else may take it only if nothing else is. */
export interface Restriction {
  /** By default, the player. */
  readonly seat?: Seat;
  readonly choice: Choice;
  readonly isRequired: boolean;
}

export function allowedOptions({ options }: Decision, seat: Seat, restriction?: Restriction): readonly Choice[] {
  if (restriction === undefined || seat !== (restriction.seat ?? PLAYER)) return options[seat];
  const allowed = options[seat].filter((option) => (option === restriction.choice) === restriction.isRequired);
  return allowed.length > 0 ? allowed : options[seat];
}

/** What the open seats may choose, in order. Any other seat has nothing. */
export function openOptions(decision: Decision, seats: FixedSeats, restriction?: Restriction): Options {
  return decision.options.map((_, seat) => (seats[seat] ? [] : inOrder(allowedOptions(decision, seat, restriction))));
}

/** A joint action is one pick for each seat that has options. */
export function jointActions(options: Options): number {
  return options.reduce((count, { length }) => count * (length || 1), 1);
}

/** A seat's pick in a joint action. These are numbered with a digit for each seat, and past the last begin again. */
export function pickIn(options: Options, action: number, seat: Seat): Choice {
  let rest = action;
  for (let later = options.length - 1; later > seat; later--) {
    if (options[later].length > 1) rest = (rest / options[later].length) | 0;
  }
  return options[seat][rest % options[seat].length];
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
