import type { Rules, RulesOf } from "../rules/rule.js";
import type { Goal } from "./define-game.js";

/**
 * `exact`: right to 1e-9 relative, and 0 means impossible.
 * `bounded`: the truth is certainly between `low` and `high`.
 * `simulation`: `low` and `high` are a 95% interval.
 */
export type Method = "exact" | "bounded" | "simulation";

/** The odds of one game under one set of rule values. Plain data. */
export interface Report<R extends Rules = Rules, Outcome extends string = string> {
  game: string;
  rules: RulesOf<R>;
  method: Method;
  /** Where the game has choices. */
  strategy?: string;
  /** Where the opponent has choices. */
  rival?: string;
  /** What the strategies were chosen for, where one of them was. */
  goal?: Goal;
  /** Unless simulated: the unfinished positions explored. */
  states?: number;
  /** If simulated. */
  games?: number;
  seed?: number;
  outcomes: Record<Outcome, Chance>;
  /** The chance that the fight never ends. In a bounded report, it is at least this. */
  endless: number;
  /** `steps`, the game's tallies and its `measures()`. */
  measures: Record<string, Measure>;
  /** The game's speed-ups that this answer trusts. The audit checks them only by sampling. */
  restsOn?: ("key" | "defineRoll")[];
  /** What the user should know about this answer, such as why it is not exact. */
  notices?: string[];
}

export interface Chance {
  probability: number;
  low: number;
  high: number;
}

export interface Measure {
  /** `null` when infinite. */
  mean: number | null;
  /** Unless exact. `null` where there is no bound: with `high: null`, the mean is "at least `low`". */
  low?: number | null;
  high?: number | null;
  /** Each value with its chance, lowest value first. */
  distribution?: [value: number, chance: number][];
}

/** How far some long work has come. `total` is absent where it can't be known. */
export interface Progress {
  unit: "states" | "games" | "points";
  done: number;
  total?: number;
}
