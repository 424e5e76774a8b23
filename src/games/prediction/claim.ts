import type { Belief } from "./forecaster.js";
import type { History } from "./history.js";
import { HEIGHTS } from "./history.js";

/** Something that the expert can say about the attacker. */
export interface Claim {
  /** As in "After a block you move up". */
  readonly words: string;
  /** How far the counts behind it are from pure chance, as a log likelihood ratio. */
  readonly strength: number;
}

/** A distance from the landmark is worth naming once it gets this many of the strikes, or this few. */
const OFTEN = 0.5;
const SELDOM = 0.2;

/** Repeats that make a cycle if they reach back to the first round, and if they start later, as luck often does. */
const REPEATS_FROM_START = 4;
const REPEATS_FROM_LATER = 15;

/** All that a belief has to say about the situations that still come up, the most telling first. */
export function claimsOf({ habit, counts }: Belief, stillComesUp: (situation: number) => boolean): Claim[] {
  if (habit.kind === "cycle") {
    return [{ words: cycleWords(counts.length), strength: counts.reduce((sum, row) => sum + strengthOf(row), 0) }];
  }
  const claims = counts.flatMap((row, situation) => {
    const when = habit.given.words(situation);
    const all = row[0] + row[1] + row[2];
    const [most, least] = habit.onOrOff ? [0, 0] : [row.indexOf(Math.max(...row)), row.indexOf(Math.min(...row))];
    if (when === undefined || all === 0 || !stillComesUp(situation)) return [];
    const you = when === "" ? "You" : `After ${when} you`;
    const strength = strengthOf(row);
    const sentences: string[] = [];
    if (row[most] / all >= OFTEN) sentences.push(`${you} tend to ${habit.from.words(most)}`);
    if (row[least] / all <= SELDOM) sentences.push(`${you} seldom ${habit.from.words(least)}`);
    return sentences.map((words) => ({ words, strength }));
  });
  return claims.sort((a, b) => b.strength - a.strength);
}

/** Many habits describe one exact cycle equally well. If the latest strikes are one, this is its plainest name. */
export function exactCycle(history: History): { words: string; isWholeBout: boolean } | undefined {
  const period = history.bestLag;
  const repeats = history.repeats[period];
  const isWholeBout = repeats + period === history.rounds;
  if (repeats < Math.max(period, isWholeBout ? REPEATS_FROM_START : REPEATS_FROM_LATER)) return undefined;
  return { words: period === 1 ? `You tend to strike ${HEIGHTS[history.strike(1)]}` : cycleWords(period), isWholeBout };
}

function cycleWords(period: number): string {
  return `You repeat every ${period} rounds`;
}

function strengthOf(row: readonly number[]): number {
  const all = row[0] + row[1] + row[2];
  return row.reduce((sum, count) => (count > 0 ? sum + count * Math.log((3 * count) / all) : sum), 0);
}
