// The wording of the bluffs in `explain`: With card Peasant, york takes "claim" 1 time in 3.
import { highest } from "../base/collections.js";
import type { Habit, Habits } from "../explain/habits.js";
import { SIDES } from "../game/decision.js";
import { formatCount, formatList, formatNumber } from "./number.js";
import { columnsFor, type Section } from "./summary.js";

const MOST_ROWS = 18;
const MOST_FIELDS = 12;
/** A share under this is shown as none, and one this near a simple fraction as that fraction. */
const HALF_A_PERCENT = 0.005;

/** The second choice of a mix that is taken most often: one of this seat's, if it has any. */
export function describeBluff({ byView }: Habits, seat: string): string | undefined {
  const mixed = byView.filter((habit) => takenIn(habit).length > 1);
  if (mixed.length === 0) return undefined;
  const own = ofSeat(mixed, seat);
  const habit = highest(own.length > 0 ? own : mixed, (one) => one.times * takenIn(one)[1][1]);
  const [choice, share] = takenIn(habit)[1];
  const seen = situationOf(habit, ofSeat(byView, habit.seat)) ?? "good play";
  return `With ${seen}, ${titleOf(habit.seat)} takes "${choice}" ${fractionOf(share) ?? `${percentOf(share)} of the time`}.`;
}

export function habitSections({ byView, byHand }: Habits, games: number): Section[] {
  const sections = [...new Set(byView.map(({ seat }) => seat))].flatMap((seat): Section[] => {
    const [whole, hands] = [ofSeat(byView, seat), ofSeat(byHand, seat)];
    const all = sectionOf(`What ${titleOf(seat)} does with what it sees`, whole);
    if (whole.length <= MOST_ROWS) return [all];
    const fields = tellingFields(hands);
    const title = `What ${titleOf(seat)} does by ${formatList(fields)} alone`;
    return [
      ...(fields.length > 0 && hands.length <= MOST_ROWS ? [sectionOf(title, hands)] : []),
      { ...all, notes: [`These are the ${MOST_ROWS} that come up most, of ${whole.length}.`] },
    ];
  });
  const note = `Met: times in a game, from ${formatCount(games, "sampled game")}. A seat also remembers how it came there, so a row can be the mean of several ways to play.`;
  return sections.map((one, at) => (at < sections.length - 1 ? one : { ...one, notes: [...(one.notes ?? []), note] }));
}

function sectionOf(title: string, habits: readonly Habit[]): Section {
  const rows = habits
    .slice(0, MOST_ROWS)
    .map((habit) => ({ habit, seen: situationOf(habit, habits) ?? "anything" }))
    .sort((a, b) => a.seen.localeCompare(b.seen, "en", { numeric: true }));
  const { words, figures } = columnsFor(rows);
  return {
    title,
    table: [
      words("With", ({ seen }) => seen),
      figures("Met", ({ habit }) => formatNumber(habit.times, 2)),
      { ...words("Takes", ({ habit }) => describeMix(habit)), wraps: true },
    ],
  };
}

function describeMix(habit: Habit): string {
  const taken = takenIn(habit);
  if (taken.length < 2) return taken.length === 0 ? "any" : `always ${taken[0][0]}`;
  const howOften = taken.every(([, share]) => fractionOf(share)) ? fractionOf : percentOf;
  // A number would run into the one after it.
  const named = (choice: string): string => (/\d$/.test(choice) ? `"${choice}"` : choice);
  return taken.map(([choice, share]) => `${named(choice)} ${howOften(share)}`).join(", ");
}

/** What tells a habit from the seat's others: the fields that differ among them, and failing that, its options. */
function situationOf(habit: Habit, habits: readonly Habit[]): string | undefined {
  const fields = tellingFields(habits);
  const phrases = fields.flatMap((field) => {
    const value = habit.seen[field];
    if (value === undefined) return [];
    return value === null || value === "" || value === "[]" ? `${field} empty` : `${field} ${value}`;
  });
  const hasTwin = habits.some((other) => other !== habit && fields.every((at) => other.seen[at] === habit.seen[at]));
  if (hasTwin) phrases.push(`a choice of ${formatList(Object.keys(habit.shares), "or")}`);
  return phrases.length === 0 ? undefined : formatList(phrases, "and", MOST_FIELDS);
}

function tellingFields(habits: readonly Habit[]): string[] {
  const fields = new Set(habits.flatMap(({ seen }) => Object.keys(seen)));
  return [...fields].filter((field) => habits.some(({ seen }) => seen[field] !== habits[0].seen[field]));
}

/** The most taken first. */
function takenIn({ shares }: Habit): [choice: string, share: number][] {
  return Object.entries(shares)
    .filter(([, share]) => share >= HALF_A_PERCENT)
    .sort(([, a], [, b]) => b - a);
}

function ofSeat(habits: readonly Habit[], name: string): Habit[] {
  return habits.filter(({ seat }) => seat === name);
}

function titleOf(seat: string): string {
  return SIDES.some((side) => side === seat) ? `the ${seat}` : seat;
}

function fractionOf(share: number): string | undefined {
  for (let tries = 2; tries <= 10; tries++) {
    const times = Math.round(share * tries);
    const isNear = times > 0 && times < tries && Math.abs(share - times / tries) < HALF_A_PERCENT;
    if (isNear) return `${formatCount(times, "time")} in ${tries}`;
  }
  return undefined;
}

function percentOf(share: number): string {
  return `${Math.round(100 * share)}%`;
}
