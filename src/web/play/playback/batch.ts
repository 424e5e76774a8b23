// What passes between the page and the worker that plays the game. All of it is plain data.
import type { Choice, Cue, Tone } from "../../../game/fight.js";
import type { PlayerOptions } from "../../../game/players.js";
import type { GameResult, Hints, Prompt, Voice } from "../../../play/screen.js";
import type { Table } from "../../../play/table.js";
import type { RuleValues } from "../../../rules/rule.js";
import type { Problem } from "../../source/problem.js";

/** The strategies of the seats that the computer takes. */
export type Opponents = Pick<PlayerOptions, "strategy" | "rival" | "strategies">;

/** What to play. With the same answers, it gives the same game. */
export interface Order extends Opponents {
  preset?: string;
  rules: RuleValues;
  seed: number;
  seat?: string;
  savedPlayers?: Readonly<Record<string, unknown>>;
  hints: boolean;
  /** How many answers are known already. Their questions need no hints, which may take long to solve. */
  answered?: number;
}

/** The worker plays ahead of the picture, until it has a question or enough to show for a while. */
export interface Batch {
  events: PlayEvent[];
  /** Absent if the worker goes on without waiting. */
  stop?: Stop;
}

export type Stop =
  | { kind: "more" }
  | { kind: "ask"; prompt: Prompt; hints?: Hints }
  | { kind: "over" }
  | { kind: "stopped" }
  | { kind: "failed"; problem: Problem };

/** A choice that the player has to make. */
export interface Decision {
  choices: readonly Choice[];
  /** What they can see. */
  table: Table;
  hints?: Hints;
}

export type PlayEvent =
  | { kind: "begin"; rules: RuleValues }
  | { kind: "step"; step: number }
  | { kind: "line"; line: Line; cue?: Cue }
  | { kind: "end"; result: GameResult }
  | { kind: "notice"; notice: PlayNotice };

/** Unless it is for the player, it is for the game's author. */
export type PlayNotice = Problem & { isForPlayer?: true };

export interface Line {
  text: string;
  voice: Voice;
  tone?: Tone;
}
