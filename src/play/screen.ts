import type { Choice, Cue } from "../game/fight.js";
import type { Goal } from "../game/goal.js";
import type { Rules, ValuesOf } from "../rules/rule.js";
import type { Table } from "./table.js";

/**
 * Where games are played: a terminal, a page, a test's array. Only `say` is needed. Play waits for every promise
 * that a screen returns, and whatever a screen throws ends the sitting and comes out of `play` unchanged.
 */
export interface Screen {
  /** Shows a line. These lines are the whole transcript, with the questions and their answers. */
  say(line: string, cue: Cue | undefined, voice: Voice): void;
  /**
   * Gets the answer to a question that was just said. An answer that isn't understood asks again.
   * `undefined` is the end of input: nothing more is asked.
   */
  ask?(prompt: Prompt): Promise<Choice | undefined> | Choice | undefined;
  /** Offers another game to a player who has been asked anything, even if the game has no `playAgain`. */
  readonly offersRematch?: boolean;
  /** Comes before each of the player's decisions, if hints were asked for and could be solved. */
  hint?(hints: Hints): void;
  beginGame?(start: GameStart): Promise<void> | void;
  /** Comes before each step and its decision. Waiting here sets the pace. Steps count from 1. */
  beginStep?(step: number): Promise<void> | void;
  endGame?(result: GameResult): Promise<void> | void;
}

/**
 * Whose line it is. The `host` reports the computer's decisions and objects to answers. The `table` is what the
 * player can see before a decision.
 */
export type Voice = "game" | "host" | "table" | "question" | "decision" | "answer";

/** `text` is the line that was said, and `table` has the rows that were said before it. `help` was not said. */
export type Prompt =
  | { kind: "setup"; text: string; options?: readonly string[]; default?: string; help?: string }
  | { kind: "decision"; text: string; choices: readonly Choice[]; table: Table }
  | { kind: "again"; text: string; help?: string };

/** What each choice is worth if the best play follows it. */
export interface Hints {
  goal: Goal;
  /** A `chance` of the goal's outcome, or a `mean` of its measure. */
  unit: "chance" | "mean";
  choices: readonly Choice[];
  /** One for each choice, or none if only the `mix` is known. A mean is `null` where the fight might not end. */
  values: (number | null)[];
  /** Where the game was only bounded: how far each value could be from the truth. */
  doubts?: number[];
  /** Where something is secret: how often the best play takes each choice. */
  mix?: number[];
  /** The best play is out of reach, and these are what the learned player thinks. */
  areEstimates?: true;
}

export interface GameStart<R extends Rules = Rules> {
  seed: number;
  rules: ValuesOf<R>;
  /** The games before this one in the sitting. */
  gamesPlayed: number;
}

export interface GameResult<Outcome extends string = string> {
  outcome: Outcome;
  /** `steps`, the game's tallies and its `measures()`. */
  measures: Record<string, number>;
  /** Those of `measures()` that are texts, if any are. */
  texts?: Record<string, string>;
}
