// The trust-region loop: probe each parameter both ways, step to what straight lines to the probes promise, and let the
// reach of the probes follow how well that went.

import type { Archive, Evaluate, Evaluation, Point, Score } from "./archive.js";
import { isWorthIt, stepByModel } from "./linear-model.js";

/** In positions. */
const FIRST_RADIUS = 1 / 16;
const MOST_STEPS = 40;
const MOST_FAILURES = 4;

export interface Descent {
  look: Evaluate;
  /** Reads the steps, where that takes more care than the probes do. */
  read?: Evaluate;
  /** Which parameters are not to be turned. */
  isHeld?(index: number): boolean;
  /** A short first reach keeps to the nearest crossing. */
  radius?: number;
  /** What to follow for as long as every point is flat. */
  proxy?: Score;
}

/** Goes to the targets, then along them toward the starting rules. Gives the best point that it came to. */
export async function descend(archive: Archive, start: Point, descent: Descent): Promise<Evaluation> {
  const { look, read = look, proxy } = descent;
  // Once the targets are met, a little less change is not worth the digits.
  const beats = (to: Evaluation, from: Evaluation, share = from.isMet ? undefined : 0): boolean =>
    proxy && to.isFlat && from.isFlat ? proxy(to) > proxy(from) : isWorthIt(to, from, share);
  const bestOf = (evaluations: Evaluation[]): Evaluation =>
    evaluations.reduce((best, one) => (beats(one, best) ? one : best));
  let here = await read(start);
  let { radius = FIRST_RADIUS } = descent;
  for (let steps = 0, failures = 0; steps < MOST_STEPS && failures < MOST_FAILURES; steps++) {
    const probes = await probe(archive, here.point, radius, descent);
    const tries = await stepByModel(archive, here, await look(here.point), probes, read);
    const best = bestOf([here, ...tries, await read(bestOf([here, ...tries, ...probes]).point)]);
    if (best === here && here.isMet && tries.length === 0) break;
    failures = best !== here && (here.isFlat || isWorthIt(best, here)) ? 0 : failures + 1;
    const reach = Math.max(2 * archive.distance(here.point, best.point), best.isMet ? FIRST_RADIUS : 0);
    radius = best === here ? radius / 4 : Math.min(reach, 1 / 2);
    here = best;
  }
  return here;
}

async function probe(
  { parameters }: Archive,
  point: Point,
  radius: number,
  { look, isHeld }: Descent,
): Promise<Evaluation[]> {
  const free = [...parameters.keys()].filter((index) => !isHeld?.(index));
  const turn = async (index: number, to: number): Promise<Evaluation[]> => {
    const alone = await look(point.with(index, to));
    if (alone.isAllowed) return [alone];
    // A game may have points to spend, so that one rule can rise only as another falls.
    const paid = point.map((setting) => Number((setting - to + point[index]).toPrecision(14)));
    const payers = free.filter((other) => other !== index && parameters[other].isWhole === parameters[index].isWhole);
    return Promise.all(payers.map((other) => look(alone.point.with(other, parameters[other].clamp(paid[other])))));
  };
  const probes = free.flatMap((index) =>
    parameters[index].neighbors(point[index], radius).map((to) => turn(index, to)),
  );
  return (await Promise.all(probes)).flat();
}
