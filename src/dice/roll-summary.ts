// Quick facts about dice of any size, for those who compare one expression with another.
import { isNoAnswer } from "../base/error.js";
import { sum } from "./distribution.js";
import { rangeOf } from "./notation/range.js";
import type { Span } from "./notation/term.js";
import { parseNotation } from "./notation.js";
import { rollDistribution } from "./roll-distribution.js";
import { SeededDice } from "./seeded-dice.js";

const QUICK_WORK = 1e7;
const SAMPLE_ROLLS = 100;

/** The mean total, to twelve digits. For dice too many to work out at once, it is that of a fixed sample. */
export function meanRoll(text: string): number {
  try {
    const { values, chances } = rollDistribution(text, QUICK_WORK);
    return Number(sum(values.map((value, index) => value * chances[index])).toPrecision(12));
  } catch (error) {
    if (!isNoAnswer(error)) throw error;
    const dice = new SeededDice(0);
    return sum(Array.from({ length: SAMPLE_ROLLS }, () => dice.roll(text))) / SAMPLE_ROLLS;
  }
}

/** No total is below `min` or above `max`. An end that explosions leave open is infinite. */
export function rollRange(text: string): Span {
  return rangeOf(parseNotation(text).term);
}
