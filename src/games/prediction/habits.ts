// Every kind of habit that the expert looks for. To teach it another, add a line.
import {
  earlierGuard,
  earlierStrike,
  extreme,
  FIXED,
  LAST_STRIKE,
  type Landmark,
  LONGEST_MATCH,
  MOMENTUM,
  type Ranking,
} from "./landmarks.js";
import {
  ALWAYS,
  both,
  LAST_MISS,
  LAST_RESULT,
  lastGuards,
  lastMoves,
  lastStrikes,
  MATCH_LENGTH,
  placeInCycle,
  RUN_LENGTH,
  SAME_MOVE_TWICE,
  type Situations,
  STRIKE_BEFORE_LAST,
} from "./situations.js";

/** A kind of habit: in each of some situations, the attacker favors some distance from a landmark. */
export interface Habit {
  readonly kind: "cycle" | "routine" | "reaction";
  readonly given: Situations;
  readonly from: Landmark;
  /** Its weight before the first round, against the others'. Simple and common habits get more. */
  readonly plausibility: number;
  /** It only asks whether strikes land on the landmark or off it, which is quicker to learn. */
  readonly onOrOff: boolean;
  /** It starts out expecting half of all strikes on the landmark, and not a third. */
  readonly leans: boolean;
}

type Sketch = Partial<Omit<Habit, "kind">>;

const LONGEST_CYCLE = 16;

const CYCLES: Sketch[] = Array.from({ length: LONGEST_CYCLE - 1 }, (_, index) => index + 2).map((period) => ({
  given: placeInCycle(period),
  plausibility: period < 8 ? 2 : 4 / period,
}));

/** What an attacker does whatever the defender does. */
const ROUTINES: Sketch[] = [
  { plausibility: 10 },
  { given: lastStrikes(1), plausibility: 8 },
  { given: lastStrikes(2), plausibility: 6 },
  { given: lastStrikes(3) },
  { given: STRIKE_BEFORE_LAST },
  { from: LAST_STRIKE, plausibility: 3 },
  { from: LAST_STRIKE, onOrOff: true, plausibility: 4 },
  { from: LAST_STRIKE, given: lastMoves(1), plausibility: 3 },
  { from: LAST_STRIKE, given: lastMoves(2) },
  { from: LAST_STRIKE, given: RUN_LENGTH },
  { from: LAST_STRIKE, given: RUN_LENGTH, onOrOff: true },
  ...[2, 3, 4, 5].map((roundsAgo) => ({ from: earlierStrike(roundsAgo) })),
  // People who try to be random fall into these two.
  { from: MOMENTUM, given: SAME_MOVE_TWICE, onOrOff: true, leans: true, plausibility: 6 },
  { from: LONGEST_MATCH, given: MATCH_LENGTH, onOrOff: true, leans: true, plausibility: 3 },
  ranked(-1, (history) => history.lastStruck, "the height that you have left alone longest", 2),
  ranked(-1, (history) => history.strikeCounts, "the height that you have used least"),
  ranked(-1, (history) => history.recentStrikes, "the height that you have used least of late"),
  ranked(1, (history) => history.recentStrikes, "the height that you have used most of late"),
];

/** What an attacker does about the defender's guards. */
const REACTIONS: Sketch[] = [
  { given: lastGuards(1) },
  { given: lastGuards(2) },
  { given: both(lastStrikes(1), lastGuards(1)) },
  { given: both(lastStrikes(1), LAST_RESULT) },
  { from: LAST_STRIKE, given: LAST_RESULT, plausibility: 3 },
  { from: LAST_STRIKE, given: LAST_RESULT, onOrOff: true, plausibility: 3 },
  { from: LAST_STRIKE, given: LAST_MISS },
  { from: earlierGuard(1), onOrOff: true, plausibility: 3 },
  ...[1, 2, 3].map((roundsAgo) => ({ from: earlierGuard(roundsAgo) })),
  ranked(1, (history) => history.guardCounts, "where I have guarded most", 3),
  ranked(-1, (history) => history.guardCounts, "where I have guarded least"),
  ranked(1, (history) => history.recentGuards, "where I have guarded most of late"),
  ranked(-1, (history) => history.recentGuards, "where I have guarded least of late"),
  ranked(1, (history) => history.guardsAfter[history.guards.at(-1) ?? 0], "where I usually guard next"),
  ranked(-1, (history) => history.guardsAfter[history.guards.at(-1) ?? 0], "where I least often guard next"),
];

export const HABITS: readonly Habit[] = [
  ...CYCLES.map((sketch) => complete("cycle", sketch)),
  ...ROUTINES.map((sketch) => complete("routine", sketch)),
  ...REACTIONS.map((sketch) => complete("reaction", sketch)),
];

function ranked(end: 1 | -1, ranking: Ranking, place: string, plausibility = 1): Sketch {
  return { ...extreme(end, ranking, place), onOrOff: true, plausibility };
}

function complete(kind: Habit["kind"], sketch: Sketch): Habit {
  const { given = ALWAYS, from = FIXED, plausibility = 1, onOrOff = false, leans = false } = sketch;
  return { kind, given, from, plausibility, onOrOff, leans };
}
