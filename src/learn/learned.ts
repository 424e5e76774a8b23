import type { Restriction } from "../game/decision.js";
import type { Goal } from "../game/goal.js";
import type { Team } from "../game/seats.js";
import type { Encoding } from "./encoding.js";
import type { Network } from "./network.js";
import type { Layout } from "./reader.js";

/** What `learn` found out about one game. Plain data, which can cross threads. */
export interface Learned {
  /** The player's, under its proper name. */
  readonly goal: Goal;
  /** The work that learning took. */
  readonly effort: number;
  /** The work that one game takes, with its looking ahead. */
  readonly effortPerGame: number;
  readonly layout: Layout;
  readonly encoding: Encoding;
  /** One for each team that learned. The player and the rival share one, whose worths the rival wants low. */
  readonly critics: readonly Critic[];
  /** The most paths that it can afford to try a move on. */
  readonly broadest: number;
  /** How many moves it can afford to look ahead, while no dice are rolled. */
  readonly depth: number;
  /** The fight rolls the dice that `start` was given. */
  readonly keepsDice: boolean;
  readonly restriction?: Restriction;
  readonly trial: Trial;
}

/** What a position is worth to one team. */
export interface Critic extends Team {
  readonly network: Network;
  /** An input that keeps the score so far. The worth is this input times the slope, plus what the network says. */
  readonly baseline?: { readonly input: number; readonly slope: number };
}

/** How the player did after its practice, on dice that are the same for every run. */
export interface Trial {
  /** What a game was worth to the first team. */
  readonly worth: Estimate;
  /** What runs are compared by. It is the worth, unless seats that learn play against each other. */
  readonly strength: Estimate;
  /** It did clearly better than it had halfway through its practice. */
  readonly isImproving: boolean;
}

export interface Estimate {
  readonly mean: number;
  /** The standard error. */
  readonly error: number;
}
