/** The only source of chance in a fight. To find exact odds, fairfight tries every way that they can fall. */
export interface Dice {
  /** True with the chance `p`, from 0 to 1. */
  chance(p: number): boolean;
  /** A whole number from `low` to `high`, both included, each equally likely. */
  between(low: number, high: number): number;
  /** One of the options, each equally likely or in proportion to its weight. */
  pick<Option>(options: readonly Option[], weights?: readonly number[]): Option;
  /** How many of `count` tries succeed, each with the chance `p`. */
  successes(count: number, p: number): number;
  /** `count` dice, highest first. `sides` is their number of sides, or a list of their faces. */
  pool(count: number, sides: number | readonly number[]): number[];
  /** The total of dice such as `2d6+3`, `d%`, `4d6kh3`, `2d6ro<=2`, `d6!`, `5d10>=8` or `floor(8d6/2)`. */
  roll(text: string): number;
  /** A number from 0 up to 1, for code that already has a generator. A game that calls it can only be simulated. */
  random(): number;
}

/** The classes behind the dice have more methods than a game may call. */
export const DICE_METHODS: string[] = ["chance", "between", "pick", "successes", "pool", "roll", "random"];
