import { highest } from "../../base/collections.js";
import { searchOneDial } from "./one-dial.js";
import { type Patience, searchSeveralDials } from "./several-dials.js";
import { closestFirst, EFFORT, type Reading, type Space, Survey, smallestFirst } from "./survey.js";
import { wander } from "./wander.js";

const FINALISTS = 6;

export interface Found {
  /** Each is final, and meets every target with its whole range. The smallest change comes first. */
  solutions: Reading[];
  /** The first solution, or else the nearest miss. Absent if no point was allowed. */
  closest?: Reading;
}

/** Looks for settings of some dials that meet some targets. Once `signal` stops `measure`, it gives what it has. */
export async function search(space: Space, patience: Patience, signal?: AbortSignal): Promise<Found> {
  const survey = new Survey(space);
  const met = new Set<Reading>();
  const keep = (confirmed: Reading): void => void (confirmed.isMet && met.add(confirmed));
  try {
    await (space.dials.length === 1
      ? searchOneDial(survey, patience.grid, keep)
      : searchSeveralDials(survey, patience, keep));
    const found = met.size === 0 && patience.mayWander ? await wander(survey, patience.mayWander) : undefined;
    if (found !== undefined) keep(found);
    if (met.size === 0) (await confirmClosest(survey)).forEach(keep);
  } catch (error) {
    if (!signal?.aborted) throw error;
  }
  const solutions = [...met].sort(smallestFirst);
  return { solutions, closest: solutions[0] ?? survey.readings.find(({ isFinal }) => isFinal || signal?.aborted) };
}

async function confirmClosest(survey: Survey): Promise<Reading[]> {
  const { readings, clues } = survey;
  const compare = (one: Reading): Reading | Promise<Reading> =>
    one.isFinal ? one : survey.look(one.point, EFFORT.fair, EFFORT.fair);
  const finalists = await Promise.all(readings.slice(0, FINALISTS).map(compare));
  // Where the simulations all tie, the longest fights or the largest change may still be told apart exactly.
  const extremes = [clues[0], ({ change }: Reading) => change];
  const picks =
    clues.length > 0 ? extremes.map((score) => highest(readings, score)) : finalists.sort(closestFirst).slice(0, 1);
  return Promise.all(picks.map((pick) => survey.confirm(pick)));
}
