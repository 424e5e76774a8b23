// The trust-region loop: probe each dial both ways, step to what straight lines to the probes promise, and let the
// reach of the probes follow how well that went.
import { isWorthIt, steer } from "./forecast.js";
import type { Point, Read, Reading, Score, Survey } from "./survey.js";

/** In positions. */
const FIRST_RADIUS = 1 / 16;
const MOST_STEPS = 40;
const MOST_FAILURES = 4;

export interface Descent {
  look: Read;
  /** Reads the steps, where that takes more care than the probes do. */
  read?: Read;
  /** Which dials are not to be turned. */
  isHeld?(index: number): boolean;
  /** A short first reach keeps to the nearest crossing. */
  radius?: number;
  /** What to follow for as long as every point is flat. */
  clue?: Score;
}

/** Goes to the targets, then along them toward the starting rules. Gives the best point that it came to. */
export async function descend(survey: Survey, start: Point, descent: Descent): Promise<Reading> {
  const { look, read = look, clue } = descent;
  // Once the targets are met, a little less change is not worth the digits.
  const beats = (to: Reading, from: Reading, share = from.isMet ? undefined : 0): boolean =>
    clue && to.isFlat && from.isFlat ? clue(to) > clue(from) : isWorthIt(to, from, share);
  const bestOf = (readings: Reading[]): Reading => readings.reduce((best, one) => (beats(one, best) ? one : best));
  let here = await read(start);
  let { radius = FIRST_RADIUS } = descent;
  for (let steps = 0, failures = 0; steps < MOST_STEPS && failures < MOST_FAILURES; steps++) {
    const probes = await probe(survey, here.point, radius, descent);
    const tries = await steer(survey, here, await look(here.point), probes, read);
    const best = bestOf([here, ...tries, await read(bestOf([here, ...tries, ...probes]).point)]);
    if (best === here && here.isMet && tries.length === 0) break;
    failures = best !== here && (here.isFlat || isWorthIt(best, here)) ? 0 : failures + 1;
    const reach = Math.max(2 * survey.distance(here.point, best.point), best.isMet ? FIRST_RADIUS : 0);
    radius = best === here ? radius / 4 : Math.min(reach, 1 / 2);
    here = best;
  }
  return here;
}

async function probe({ dials }: Survey, point: Point, radius: number, { look, isHeld }: Descent): Promise<Reading[]> {
  const free = [...dials.keys()].filter((index) => !isHeld?.(index));
  const turn = async (index: number, to: number): Promise<Reading[]> => {
    const alone = await look(point.with(index, to));
    if (alone.isAllowed) return [alone];
    // A game may have points to spend, so that one rule can rise only as another falls.
    const paid = point.map((setting) => Number((setting - to + point[index]).toPrecision(14)));
    const payers = free.filter((other) => other !== index && dials[other].isWhole === dials[index].isWhole);
    return Promise.all(payers.map((other) => look(alone.point.with(other, dials[other].clamp(paid[other])))));
  };
  const probes = free.flatMap((index) => dials[index].neighbors(point[index], radius).map((to) => turn(index, to)));
  return (await Promise.all(probes)).flat();
}
