// A search with no derivatives, over noisy figures that cost more the finer they are. It knows nothing of games.
import { highest } from "../../base/collections.js";
import { Archive, closestFirst, type Evaluation, FIDELITY, type Space, smallestFirst } from "./archive.js";
import { searchLine } from "./line-search.js";
import { type SearchLimits, searchFromManyStarts } from "./multistart.js";
import { searchNeighbors } from "./neighbors.js";

const FINALISTS = 6;

export interface SearchResult {
  /** Each is final, and meets every target with its whole range. The smallest change comes first. */
  solutions: Evaluation[];
  /** The first solution, or else the nearest miss. Absent if no point was allowed. */
  closest?: Evaluation;
}

/** Looks for settings of some parameters that meet some targets. Once `signal` stops `measure`, it gives what it has. */
export async function search(space: Space, limits: SearchLimits, signal?: AbortSignal): Promise<SearchResult> {
  const archive = new Archive(space);
  const met = new Set<Evaluation>();
  const keep = (confirmed: Evaluation): void => void (confirmed.isMet && met.add(confirmed));
  try {
    await (space.parameters.length === 1
      ? searchLine(archive, limits.grid, keep)
      : searchFromManyStarts(archive, limits, keep, space.start));
    const found =
      met.size === 0 && limits.mayTryNeighbors ? await searchNeighbors(archive, limits.mayTryNeighbors) : undefined;
    if (found !== undefined) keep(found);
    if (met.size === 0) (await confirmClosest(archive)).forEach(keep);
  } catch (error) {
    if (!signal?.aborted) throw error;
  }
  const solutions = [...met].sort(smallestFirst);
  return { solutions, closest: solutions[0] ?? archive.evaluations.find(({ isFinal }) => isFinal || signal?.aborted) };
}

async function confirmClosest(archive: Archive): Promise<Evaluation[]> {
  const { evaluations, proxies } = archive;
  const compare = (one: Evaluation): Evaluation | Promise<Evaluation> =>
    one.isFinal ? one : archive.look(one.point, FIDELITY.fair, FIDELITY.fair);
  const finalists = await Promise.all(evaluations.slice(0, FINALISTS).map(compare));
  // Where the simulations all tie, the longest fights or the largest change may still be told apart exactly.
  const extremes = [proxies[0], ({ change }: Evaluation) => change];
  const picks =
    proxies.length > 0
      ? extremes.map((score) => highest(evaluations, score))
      : finalists.sort(closestFirst).slice(0, 1);
  return Promise.all(picks.map((pick) => archive.confirm(pick)));
}
