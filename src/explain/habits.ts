// How often good play takes each choice with each thing that a seat can see: in a game of hidden hands, its bluffs.
import { isObject } from "../base/collections.js";
import { type Chooser, inOrder, type Seat } from "../game/decision.js";
import type { Choice } from "../game/fight.js";
import type { View } from "../game/memory.js";
import { isValue, type Value } from "./fields.js";
import { type Playtest, playBatch } from "./playtest.js";

export interface Habit {
  seat: string;
  /** The fields of its view, by path. A list of plain values is one text. */
  seen: Record<string, Value>;
  /** The mean number of times in a game that the seat has a choice to make on seeing that. */
  times: number;
  /** For each choice that is open, how often it is taken, over all the pasts that lead there. */
  shares: Record<string, number>;
}

/** In each list, a seat's habits lie together, with the commonest first. */
export interface Habits {
  byView: Habit[];
  /** By just the fields in which its view differs from another seat's, such as its own card. */
  byHand: Habit[];
}

/** The chance of each of a seat's options, sorted by name, where that is known without sampling. */
export type Mixer = (...asked: Parameters<Chooser>) => readonly number[] | undefined;

/** Until the games are over, its amounts are sums. */
interface Count {
  seat: Seat;
  seen: Habit["seen"];
  options: readonly Choice[];
  times: number;
  taken: number[];
}

const MOST_HABITS_OF_SEAT = 2000;

/** `watched` are the seats that play well. */
export function habitsIn(playtest: Playtest, watched: readonly Seat[], mixOf: Mixer): Habits {
  const counts = new Map<string, Count>();
  const deciders = new Set<Seat>();
  const hands = playtest.seats.map(() => new Set<string>());
  const seats = playtest.seats.map(
    (choose): Chooser =>
      (fight, decision, seat, rolls) => {
        const choice = choose(fight, decision, seat, rolls);
        const options = inOrder(decision.options[seat]);
        deciders.add(seat);
        if (options.length === 1 || !watched.includes(seat)) return choice;
        const seenBy = (one: Seat): Habit["seen"] => flattened(decision.memories?.[one].observations.at(-1)?.view);
        const seen = seenBy(seat);
        for (const theirs of [...deciders].filter((other) => other !== seat).map(seenBy)) {
          for (const field in seen) if (seen[field] !== theirs[field]) hands[seat].add(field);
        }
        const taken = mixOf(fight, decision, seat, rolls) ?? options.map((option) => Number(option === choice));
        addCount(counts, { seat, seen, options, times: 1, taken: [...taken] });
        return choice;
      },
  );
  const { games } = playBatch({ ...playtest, seats }, seats[playtest.seat]);

  const byHand = new Map<string, Count>();
  for (const count of counts.values()) {
    const hand = Object.entries(count.seen).filter(([field]) => hands[count.seat].has(field));
    if (hand.length > 0) addCount(byHand, { ...count, seen: Object.fromEntries(hand), taken: [...count.taken] });
  }
  const habitOf = ({ seat, seen, options, times, taken }: Count): Habit => ({
    seat: playtest.game.seatNames[seat],
    seen,
    times: times / games,
    shares: Object.fromEntries(options.map((choice, option) => [choice, taken[option] / times])),
  });
  const listed = (all: Map<string, Count>): Habit[] => {
    const sorted = [...all.values()].sort((a, b) => b.times - a.times);
    const of = (seat: Seat): Count[] => sorted.filter((count) => count.seat === seat).slice(0, MOST_HABITS_OF_SEAT);
    return watched.flatMap(of).map(habitOf);
  };
  return { byView: listed(counts), byHand: listed(byHand) };
}

function addCount(counts: Map<string, Count>, more: Count): void {
  const key = JSON.stringify([more.seat, Object.entries(more.seen).sort(), more.options]);
  const count = counts.get(key);
  if (count === undefined) counts.set(key, more);
  else {
    count.times += more.times;
    for (const [option, times] of more.taken.entries()) count.taken[option] += times;
  }
}

/** A field that is undefined is left out. */
function flattened(view: View, path = "", fields: Habit["seen"] = {}): Habit["seen"] {
  if (Array.isArray(view) && view.every(isValue)) fields[path || "view"] = `[${view.join(", ")}]`;
  else if (isObject(view)) {
    for (const [key, part] of Object.entries(view)) {
      flattened(part, Array.isArray(view) ? `${path}[${key}]` : path === "" ? key : `${path}.${key}`, fields);
    }
  } else if (view !== undefined) fields[path || "view"] = view;
  return fields;
}
