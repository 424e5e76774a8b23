// What passes between the page and the worker that plays the game. All of it is plain data.
import type { Choice, Cue, Tone } from "../../../game/fight.js";
import type { Progress } from "../../../game/report.js";
import type { GameResult, Hints, Prompt, Voice } from "../../../play/screen.js";
import type { RuleValues } from "../../../rules/rule.js";
import type { GameSource } from "../../source/game-source.js";
import type { Problem } from "../../source/problem.js";

/** The page's first message. Each later one is a `Reply`. */
export interface Order {
  source: GameSource;
  preset?: string;
  rules: RuleValues;
  seed: number;
  rival?: string;
  hints: boolean;
}

/** Lets the worker go on from a stop, with the answer if it asked for one. */
export interface Reply {
  answer?: Choice;
}

/** The worker plays ahead of the picture, until it has a question or enough to show for a while. */
export interface Batch {
  events: PlayEvent[];
  /** Absent while the worker goes on solving the best play, which it reports as `progress`. */
  stop?: Stop;
  progress?: Progress;
}

export type Stop =
  | { kind: "more" }
  | { kind: "ask"; prompt: Prompt; hints?: Hints }
  | { kind: "over" }
  | { kind: "failed"; problem: Problem };

/** A choice that the player has to make. */
export interface Decision {
  choices: readonly Choice[];
  hints?: Hints;
}

export type PlayEvent =
  | { kind: "begin"; rules: RuleValues }
  | { kind: "step"; step: number }
  | { kind: "line"; line: Line; cue?: Cue }
  | { kind: "end"; result: GameResult }
  | { kind: "notice"; notice: Problem };

export interface Line {
  text: string;
  voice: Voice;
  tone?: Tone;
}
