import type { Dice } from "../dice/dice.js";

/** One game in progress. Its state is whatever its fields reach. */
export interface Fight<Outcome extends string = string> {
  /** Changes the fight by one move. All chance comes from `turn.dice`. */
  step(turn: Turn<Choice | undefined, Cue>): void;
  /** How the fight ended, or `undefined` while it goes on. */
  outcome(): Outcome | undefined;
  /** What can be chosen before the next step. Empty or absent: there is no decision. */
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

/** What one step works with. `Turn<"roll" | "hold">` types the choice, and a second argument types the cues. */
export interface Turn<
  Chosen extends Choice | undefined = Choice | undefined,
  Cues extends Cue = Cue & Readonly<Record<string, unknown>>,
> {
  readonly dice: Dice;
  /** One of `choices()`, or `undefined` when there was no decision. */
  readonly choice: Chosen;
  /** One of `rivalChoices()`, where the fight has any. */
  readonly rivalChoice?: Chosen;
  /** Narrates. It is undefined when nobody listens, so that `say?.(…)` never builds the line. */
  say?(line: string, cue?: Cues): void;
  /** Adds to a measure without enlarging the state. */
  tally(name: string, amount?: number): void;
}

/** A turn in which both sides have chosen, each in secret. */
export interface SimultaneousTurn<Chosen extends Choice = Choice, RivalChosen extends Choice = Chosen>
  extends Omit<Turn<Chosen>, "rivalChoice"> {
  readonly rivalChoice: RivalChosen;
}

/** Data that goes with a line of narration, for a picture to draw. A game adds its own fields. */
export interface Cue {
  /** Picks the line's color. */
  readonly tone?: Tone;
}

export type Tone = "plain" | "title" | "quiet" | "good" | "bad" | "warning";
