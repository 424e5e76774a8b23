import type { Restriction } from "../game/decision.js";
import type { Goal } from "../game/goal.js";
import type { Encoding } from "./encoding.js";
import type { Network } from "./network.js";
import type { Layout } from "./reader.js";

/** What `learn` found out about one game. Plain data, which can cross threads. */
export interface Learned {
  /** Under its proper name. */
  readonly goal: Goal;
  /** The work that learning took. */
  readonly effort: number;
  /** The work that one game takes, with its looking ahead. */
  readonly effortPerGame: number;
  readonly layout: Layout;
  readonly encoding: Encoding;
  readonly network: Network;
  /** The most paths that it can afford to try a move on. */
  readonly broadest: number;
  /** The fight rolls the dice that `start` was given. */
  readonly keepsDice: boolean;
  readonly restriction?: Restriction;
}
