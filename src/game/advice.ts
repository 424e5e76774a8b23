import type { Choice } from "./fight.js";

/** What good play, solved or learned, says of one seat's options at one decision. Each list is by option. */
export interface Advice {
  /** Sorted by name. */
  options: readonly Choice[];
  /** The chance that good play takes it. */
  shares: readonly number[];
  /** The chance of the goal's outcome, or the mean of its measure. NaN where the fight might not end. */
  worths: readonly number[];
  /** How far the part of a solved game that was not explored could move the worth. */
  doubts?: readonly number[];
  /** Where both sides choose: the worths of the player's options, each against all the rival's in turn. */
  pairs?: ArrayLike<number>;
}
