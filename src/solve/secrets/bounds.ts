import { type Goal, goalName } from "../../game/goal.js";
import type { Conditional, Report } from "../../game/report.js";

type Figures = Pick<Report, "method" | "outcomes" | "measures">;

/** Bounds are moved outward by this fraction, to hold in spite of rounding. */
const ROUNDING = 1e-11;

/**
 * Puts bounds on the figures of the play that was found, for one seat or two opposed. A seat's goal is worth no more
 * than its own best reply gets, and no less than the other's leaves it. `gap` is the chance of what was not explored.
 */
export function boundedFigures<Found extends Figures>(
  found: Found,
  goals: readonly Goal[],
  gains: readonly number[],
  gap: number,
): Found {
  const mostGain = Math.max(0, ...gains);
  const boundsOf = (name: string, value: number, otherwise: number): [low: number, high: number] => {
    const seat = goals.findIndex((goal) => goalName(goal) === name);
    const [better, worse] = seat < 0 ? [otherwise, otherwise] : [gains[seat], gains[1 - seat] ?? 0];
    const [up, down] = seat < 0 || "maximize" in goals[seat] ? [better, worse] : [worse, better];
    const margin = ROUNDING * Math.abs(value) + gap;
    return [value - down - margin, value + up + margin];
  };
  const outcomes = Object.entries(found.outcomes).map(([name, chance]) => {
    const isSure = gap === 0 && (chance.high === 0 || chance.low === 1) && mostGain === 0;
    const [low, high] = isSure ? [chance.low, chance.high] : boundsOf(name, chance.probability, mostGain);
    return [name, { ...chance, low: Math.max(0, low), high: Math.min(1, high) }];
  });
  const measures = Object.entries(found.measures).map(([name, measure]) => {
    if (measure.isText || measure.share === 0) return [name, measure];
    if (measure.mean === null) return [name, { ...measure, low: null, high: null }];
    const [low, high] = boundsOf(name, measure.mean, 0);
    const [least, most] = measure.isChance ? [0, 1] : [Number.NEGATIVE_INFINITY, Number.POSITIVE_INFINITY];
    const ends = { low: Math.max(least, low), high: Math.min(most, high) };
    return [
      name,
      { ...measure, low: measure.low === null ? null : ends.low, high: measure.high === null ? null : ends.high },
    ];
  });
  return {
    ...found,
    method: "bounded",
    outcomes: Object.fromEntries(outcomes),
    measures: Object.fromEntries(measures),
  };
}

/** The same for the fights that meet a condition. Each figure is a part over a whole, and the doubts apply to both. */
export function boundedConditional(found: Conditional, gains: readonly number[], gap: number): Conditional {
  const { given } = found;
  const doubt = Math.max(0, ...gains) + gap;
  const [low, high] = [Math.max(0, given.low - doubt), Math.min(1, given.high + doubt)];
  const scaled = (amount: number): number => amount && Math.min(1, (2 * amount) / low);
  return { ...boundedFigures(found, [], gains.map(scaled), scaled(gap)), given: { ...given, low, high } };
}
