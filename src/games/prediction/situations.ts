import { HEIGHTS, type History, stepsDown, UNKNOWN } from "./history.js";

/** A way to sort the rounds of a bout into a few situations, in each of which an attacker may act differently. */
export interface Situations {
  readonly count: number;
  /** The situation before the next strike, from 0, or UNKNOWN. */
  read(history: History): number;
  /** Words to follow "After": "" if none are needed, and `undefined` if the situation has no plain ones. */
  words(situation: number): string | undefined;
}

const LONGEST_RUN = 8;

export const ALWAYS: Situations = { count: 1, read: () => 0, words: () => "" };

export const LAST_RESULT: Situations = {
  count: 2,
  read: (history) => (history.rounds < 1 ? UNKNOWN : Number(history.strike(1) === history.guard(1))),
  words: (wasBlocked) => (wasBlocked ? "a block" : "a hit"),
};

export const LAST_MISS: Situations = {
  count: 3,
  read: (history) => (history.rounds < 1 ? UNKNOWN : stepsDown(history.strike(1), history.guard(1))),
  words: (steps) => ["a block", "a guard one below your strike", "a guard one above your strike"][steps],
};

export const STRIKE_BEFORE_LAST: Situations = {
  count: 3,
  read: (history) => history.strike(2),
  words: (height) => `a ${HEIGHTS[height]} strike and one more`,
};

export const RUN_LENGTH: Situations = {
  count: LONGEST_RUN,
  read: (history) => Math.min(history.repeats[1], LONGEST_RUN - 1),
  words: (repeats) => (repeats === 0 ? "a change of height" : `${repeats + 1} strikes at one height`),
};

export const SAME_MOVE_TWICE: Situations = {
  count: 2,
  read: (history) => Number(history.rounds >= 3 && move(history, 1) === move(history, 2)),
  words: (isSame) => (isSame ? "" : undefined),
};

/** How long the latest strikes have matched earlier ones. The longer, the likelier that they go on to. */
export const MATCH_LENGTH: Situations = {
  count: 4,
  read: ({ repeats, bestLag }) => Math.min(3, Math.floor((repeats[bestLag] - 1) / 2)),
  words: () => "",
};

export function lastStrikes(length: number): Situations {
  return {
    count: 3 ** length,
    read: ({ strikes }) => encodeLatest(strikes, length),
    words: (code) => (length === 1 ? `a ${HEIGHTS[code]} strike` : `striking ${decode(code, length, HEIGHTS)}`),
  };
}

export function lastGuards(length: number): Situations {
  return {
    count: 3 ** length,
    read: ({ guards }) => encodeLatest(guards, length),
    words: (code) => (length === 1 ? `a ${HEIGHTS[code]} guard` : `I guard ${decode(code, length, HEIGHTS)}`),
  };
}

export function lastMoves(length: number): Situations {
  return {
    count: 3 ** length,
    read(history) {
      if (history.rounds <= length) return UNKNOWN;
      let code = 0;
      for (let roundsAgo = length; roundsAgo > 0; roundsAgo--) code = 3 * code + move(history, roundsAgo);
      return code;
    },
    words: (code) => decode(code, length, ["a repeat", "a move down", "a move up"]),
  };
}

export function placeInCycle(period: number): Situations {
  return { count: period, read: (history) => history.rounds % period, words: () => undefined };
}

export function both(first: Situations, second: Situations): Situations {
  return {
    count: first.count * second.count,
    read(history) {
      const one = first.read(history);
      const other = second.read(history);
      return one === UNKNOWN || other === UNKNOWN ? UNKNOWN : one * second.count + other;
    },
    words: (code) => `${first.words(Math.floor(code / second.count))} and ${second.words(code % second.count)}`,
  };
}

/** The steps down that the attacker took to reach one of its strikes. */
export function move(history: History, roundsAgo: number): number {
  return stepsDown(history.strike(roundsAgo + 1), history.strike(roundsAgo));
}

/** The latest heights as a number in base 3, oldest first. */
function encodeLatest(heights: readonly number[], length: number): number {
  if (heights.length < length) return UNKNOWN;
  let code = 0;
  for (let round = heights.length - length; round < heights.length; round++) code = 3 * code + heights[round];
  return code;
}

function decode(code: number, length: number, names: readonly string[]): string {
  return [...code.toString(3).padStart(length, "0")].map((digit) => names[Number(digit)]).join(" then ");
}
