// Newton's method for several dials and several targets: measure the slopes, take the shortest step that they
// say meets the targets, and repeat.
import type { Point, Reading, Space } from "./space.js";

export type Read = (point: Point) => Promise<Reading | undefined>;

const MOST_STEPS = { small: 16, large: 8, costly: 5 };
/** In positions. Slopes are measured over `reach`; over less than the least, a simulation's would be noise. */
const FIRST_REACH = 0.06;
const LEAST_SIMULATED_REACH = 0.01;
const LONGEST_STEP = 0.35;
const PROJECTIONS = 300;

/** Turns the `free` dials until the targets are met, or no turn helps. Gives the nearest that it came. */
export async function settle(space: Space, from: Reading, free: readonly number[], read: Read): Promise<Reading> {
  let here = from;
  let reach = FIRST_REACH;
  let failures = 0;
  for (let steps = 0; steps < MOST_STEPS[space.size] && failures < 3 && free.length > 0 && !isSettled(here); steps++) {
    const { point } = here;
    const probes = await space.study.map(free, (index) => probe(space, here, index, reach, read));
    const goal = newtonGoal(space, here, free, probes);
    let best = probes.flat().reduce((least, one) => (one.miss < least.miss ? one : least), here);
    for (const share of [1, 0.5, 0.2]) {
      const stepped = await read(space.between(point, goal, share));
      if (stepped !== undefined && (stepped.miss < best.miss || isSettled(stepped))) best = stepped;
      if (stepped !== undefined && stepped.miss < here.miss) break;
    }
    const hasHelped = best.miss < 0.98 * here.miss;
    failures = hasHelped ? 0 : failures + 1;
    reach = Math.min(FIRST_REACH, hasHelped ? space.distance(point, best.point) / 2 : reach / 4);
    if (best.report.method === "simulation") reach = Math.max(reach, LEAST_SIMULATED_REACH);
    here = best;
  }
  return here;
}

/** Met, or so nearly that the simulation can't tell. */
export function isSettled({ standings, isConfirmed }: Reading): boolean {
  return standings.every(({ isMet, gap, error }) => isMet || (!isConfirmed && gap <= error / 2));
}

/** How much a small turn of one dial moves the figures. */
export async function steepness(space: Space, here: Reading, index: number, read: Read): Promise<number> {
  return Math.hypot(...slopesAcross(space, index, await probe(space, here, index, FIRST_REACH, read)));
}

/** For each target, its level's rise for each unit of the dial's position. */
function slopesAcross(space: Space, index: number, [below, above]: Reading[]): number[] {
  const run = space.dials[index].position(above.point[index]) - space.dials[index].position(below.point[index]);
  return above.standings.map(({ level }, target) => (run === 0 ? 0 : (level - below.standings[target].level) / run));
}

/** A reading on each side of `here`, which stands in for a side that can't be read. */
async function probe(space: Space, here: Reading, index: number, reach: number, read: Read): Promise<Reading[]> {
  const sides: Reading[] = [];
  for (const way of [-1, 1]) {
    const setting = space.dials[index].moved(here.point[index], way * reach);
    const side = setting === here.point[index] ? undefined : await read(here.point.with(index, setting));
    sides.push(side === undefined || (side.isFlat && !here.isFlat) ? here : side);
  }
  return sides;
}

/** Projects onto each target in turn, within the dials' ends, which converges on a short step that meets them all. */
function newtonGoal(space: Space, here: Reading, free: readonly number[], probes: Reading[][]): Point {
  const columns = free.map((index, place) => slopesAcross(space, index, probes[place]));
  const slopes = space.aims.map((_, target) => columns.map((column) => column[target]));
  const start = free.map((index) => space.dials[index].position(here.point[index]));
  let step = free.map(() => 0);
  for (let projection = 0; projection < PROJECTIONS; projection++) {
    for (const [target, row] of slopes.entries()) {
      const level = row.reduce((sum, slope, place) => sum + slope * step[place], here.standings[target].level);
      const pull = space.aims[target].shortfall(level) / (Math.hypot(...row) ** 2 || Number.POSITIVE_INFINITY);
      step = step.map((move, place) => Math.max(-start[place], Math.min(1 - start[place], move + pull * row[place])));
    }
  }
  const scale = Math.min(1, LONGEST_STEP / Math.max(...step.map(Math.abs)));
  return here.point.map((setting, index) => {
    const place = free.indexOf(index);
    const move = place < 0 ? 0 : scale * step[place];
    return move === 0 ? setting : space.dials[index].settingAt(start[place] + move, Math.abs(move) / 50);
  });
}
