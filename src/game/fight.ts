import type { Dice } from "../dice/dice.js";

/** One game in progress. All that changes during the game lives in its fields. */
export interface Fight<Outcome extends string = string> {
  /** Changes the fight by one move. All chance comes from `turn.dice`. */
  step(turn: Turn<Choice | undefined, Cue>): void;
  /** How the fight ended, or `undefined` while it goes on. */
  outcome(): Outcome | undefined;
  /** What the player can choose before the next step, as in `["attack", "flee"]`. An empty list is no decision. */
  choices?(): readonly Choice[];
  /** The name of the seat whose decision it is, for any number of players. Each plays for the outcome of its name. */
  toMove?(): string;
  /** All that this seat can see now, as plain data. Without it, everyone sees every field. */
  view?(seat: string): unknown;
  /** True while the decision is the opponent's. */
  rivalChooses?(): boolean;
  /** The opponent's options, when it chooses at the same time as the player. */
  rivalChoices?(): readonly Choice[];
  /** What to report, read when the fight has ended. The mean of a boolean is a chance, and a text has no mean. */
  measures?(): Readonly<Record<string, MeasureValue>>;
  /** Only a speed-up: unfinished fights with equal keys must have the same future. */
  key?(): number | string;
}

/** The methods that a fight may leave out. */
export const OPTIONAL_METHODS = ["choices", "rivalChooses", "rivalChoices", "measures", "key"] as const;

/** It may leave these out too, or use their names for fields. */
export const SEAT_METHODS = ["toMove", "view"] as const;

export type Choice = string | number;

export type MeasureValue = number | boolean | string;

/**
 * The type of what `step` is given: the dice, the player's choice, `say` and `tally`.
 *
 * `Turn<"roll" | "hold">` types the choice, and a second argument types the cues.
 */
export interface Turn<
  Chosen extends Choice | undefined = Choice | undefined,
  Cues extends Cue = Cue & Readonly<Record<string, unknown>>,
> {
  /** All chance comes from these, as in `dice.roll("2d6")`. */
  readonly dice: Dice;
  /** What the player chose: one of `choices()`, or `undefined` when there was no decision. */
  readonly choice: Chosen;
  /** What the opponent chose at the same time: one of `rivalChoices()`, where the fight has any. */
  readonly rivalChoice?: Chosen;
  /** Tells the player what happened. Write `say?.("Hit!")`, as it is undefined when nobody listens. */
  say?(line: string, cue?: Cues): void;
  /** Adds to a total that the report shows, as in `tally("damage", 3)`. It is quicker to solve than a field. */
  tally(name: string, amount?: number): void;
}

/** A turn in which both sides have chosen, each in secret. */
export interface SimultaneousTurn<Chosen extends Choice = Choice, RivalChosen extends Choice = Chosen>
  extends Omit<Turn<Chosen>, "rivalChoice"> {
  /** What the opponent chose: one of `rivalChoices()`. */
  readonly rivalChoice: RivalChosen;
}

/** Data that goes with a line of narration, for a picture to draw. A game adds its own fields. */
export interface Cue {
  /** The line's color: "plain", "title", "quiet", "good", "bad" or "warning". */
  readonly tone?: Tone;
}

export type Tone = "plain" | "title" | "quiet" | "good" | "bad" | "warning";
