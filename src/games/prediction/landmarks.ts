import { HEIGHTS, type History, UNKNOWN } from "./history.js";
import { move, type Situations } from "./situations.js";

/**
 * A height that strikes are measured from. "One above my last guard" is then a single thing to learn, where
 * plain heights would make it three.
 */
export interface Landmark {
  /** Its height before the next strike, or UNKNOWN. */
  read(history: History): number;
  /** Words to follow "You", for a strike this many steps down from it. */
  words(steps: number): string;
}

/** A number for each height, by which an attacker might rank them. */
export type Ranking = (history: History) => readonly number[];

export const FIXED: Landmark = { read: () => 0, words: (height) => `strike ${HEIGHTS[height]}` };

export const LAST_STRIKE: Landmark = {
  read: (history) => history.strike(1),
  words: (steps) =>
    ["strike the same height again", "move down (wrapping from low to high)", "move up (wrapping from high to low)"][
      steps
    ],
};

/** Where the last move leads if it is made again. */
export const MOMENTUM: Landmark = {
  read: (history) => (history.rounds < 2 ? UNKNOWN : (history.strike(1) + move(history, 1)) % 3),
  words: () => "keep going the same way (up, down or level)",
};

/** What came next the last time that the strikes ran as they do now. It follows a cycle that has slipped a beat. */
export const LONGEST_MATCH: Landmark = {
  read: (history) => (history.bestLag === 0 ? UNKNOWN : history.strike(history.bestLag)),
  words: () => "replay runs of strikes that you have made before",
};

export function earlierStrike(roundsAgo: number): Landmark {
  return named(`where you struck ${roundsAgo} rounds before`, (history) => history.strike(roundsAgo));
}

export function earlierGuard(roundsAgo: number): Landmark {
  const when = roundsAgo === 1 ? "last" : `${roundsAgo} rounds before`;
  return named(`where I guarded ${when}`, (history) => history.guard(roundsAgo));
}

/**
 * The height that comes first (1) or last (-1) in a ranking. When two tie for that place, the third says as much
 * in reverse, so it stands in, in a situation of its own.
 */
export function extreme(end: 1 | -1, ranking: Ranking, place: string): { from: Landmark; given: Situations } {
  return {
    from: named(place, (history) => {
      const height = outright(ranking(history), end);
      return height === UNKNOWN ? outright(ranking(history), -end) : height;
    }),
    given: {
      count: 2,
      read: (history) => Number(outright(ranking(history), end) === UNKNOWN),
      words: (isTied) => (isTied ? undefined : ""),
    },
  };
}

function named(place: string, read: Landmark["read"]): Landmark {
  return { read, words: (steps) => `strike ${["", "one below ", "one above "][steps]}${place}` };
}

function outright(values: readonly number[], end: number): number {
  const high = end * values[0];
  const medium = end * values[1];
  const low = end * values[2];
  if (high > medium && high > low) return 0;
  if (medium > high && medium > low) return 1;
  return low > high && low > medium ? 2 : UNKNOWN;
}
