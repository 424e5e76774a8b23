// Whole numbers move the odds in jumps that no slope foretells, so a descent can stop beside a solution.
import { descend } from "./descend.js";
import { closestFirst, EFFORT, type Point, type Reading, type Survey } from "./survey.js";

/** In positions. A whole number moves by at least 1. */
const STRIDES = [0.01, 0.02, 0.04];

/** Tries the neighbors of the closest point whose neighbors are untried, uphill too, until one is confirmed. */
export async function wander(survey: Survey, mayGoOn: () => boolean): Promise<Reading | undefined> {
  const look = (point: Point): Promise<Reading> => survey.look(point, EFFORT.fair);
  const seen = new Set<string>();
  // Points with the same figures lie on one plateau, and one of them will do.
  const isNew = ({ isFlat, levels }: Reading): boolean => {
    const figures = levels.map((level) => level.toFixed(6)).join();
    return !isFlat && !seen.has(figures) && Boolean(seen.add(figures));
  };
  let open = survey.readings.filter(isNew);
  while (open.length > 0 && mayGoOn()) {
    const [here, ...rest] = open;
    if (here.isMet) {
      const least = await descend(survey, here.point, { look: (point) => survey.look(point), radius: STRIDES[0] });
      const confirmed = await survey.confirm(least);
      if (confirmed.isMet) return confirmed;
    }
    const fresh = survey.dials.flatMap((dial, index) =>
      STRIDES.flatMap((stride) => dial.neighbors(here.point[index], stride)).map((to) => here.point.with(index, to)),
    );
    open = [...rest, ...(await Promise.all(fresh.map(look))).filter(isNew)].sort(closestFirst);
  }
  return undefined;
}
