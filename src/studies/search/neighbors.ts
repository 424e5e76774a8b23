// Whole numbers move the odds in jumps that no slope foretells, so a descent can stop beside a solution.

import { type Archive, closestFirst, type Evaluation, FIDELITY, type Point } from "./archive.js";
import { descend } from "./trust-region.js";

/** In positions. A whole number moves by at least 1. */
const STRIDES = [0.01, 0.02, 0.04];

/** Tries the neighbors of the closest point whose neighbors are untried, uphill too, until one is confirmed. */
export async function searchNeighbors(archive: Archive, mayGoOn: () => boolean): Promise<Evaluation | undefined> {
  const look = (point: Point): Promise<Evaluation> => archive.look(point, FIDELITY.fair);
  const seen = new Set<string>();
  // Points with the same figures lie on one plateau, and one of them will do.
  const isNew = ({ isFlat, levels }: Evaluation): boolean => {
    const figures = levels.map((level) => level.toFixed(6)).join();
    return !isFlat && !seen.has(figures) && Boolean(seen.add(figures));
  };
  let open = archive.evaluations.filter(isNew);
  while (open.length > 0 && mayGoOn()) {
    const [here, ...rest] = open;
    if (here.isMet) {
      const least = await descend(archive, here.point, { look: (point) => archive.look(point), radius: STRIDES[0] });
      const confirmed = await archive.confirm(least);
      if (confirmed.isMet) return confirmed;
    }
    const fresh = archive.parameters.flatMap((parameter, index) =>
      STRIDES.flatMap((stride) => parameter.neighbors(here.point[index], stride)).map((to) =>
        here.point.with(index, to),
      ),
    );
    open = [...rest, ...(await Promise.all(fresh.map(look))).filter(isNew)].sort(closestFirst);
  }
  return undefined;
}
