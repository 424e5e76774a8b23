// Drafts are points that seem to meet the targets, before they are rounded and confirmed.
import { Line } from "./line.js";
import { isPlateau, leavePlateau } from "./plateau.js";
import { scatter } from "./scatter.js";
import { isSettled, type Read, settle } from "./settle.js";
import { type Reading, ROUGH, type Space, smallestFirst } from "./space.js";

/** In positions. */
const BRANCHES = [-0.17, 0.17, -0.045, 0.045];
const EFFORT = {
  small: { grid: 13, scatter: 10, seeds: 6, pulls: 5, branches: 12 },
  large: { grid: 13, scatter: 10, seeds: 4, pulls: 3, branches: 8 },
  costly: { grid: 4, scatter: 2, seeds: 2, pulls: 1, branches: 0 },
};

/** The crossings nearest the start, of each dial on its own. */
export async function turnEachAlone(space: Space): Promise<Reading[]> {
  const drafts: Reading[] = [];
  for (const index of space.dials.keys()) {
    const line = new Line(space, space.home, index);
    await line.scan(line.dial.grid(EFFORT[space.size].grid), ROUGH);
    const nearness = (stretch: Reading[]): number => Math.min(...stretch.map(({ change }) => change));
    const nearest = line.stretches().sort((a, b) => nearness(a) - nearness(b));
    const found = await space.study.map(nearest.slice(0, 2), (stretch) =>
      line.narrow(stretch, { draft: true, mostGames: 4 * ROUGH }),
    );
    drafts.push(...found.filter((draft) => draft !== undefined));
  }
  return drafts;
}

/** Looks all over the space, then steers to the targets from the start and from the likeliest places. */
export async function turnAllTogether(space: Space, read: Read): Promise<Reading[]> {
  const effort = EFFORT[space.size];
  await space.readAll(
    scatter(space.dials, effort.scatter * space.dials.length, (point) => space.allows(point)),
    ROUGH,
  );
  if (space.readings.length === 0) return [];
  if (isPlateau(space.readings)) await leavePlateau(space);
  await bridgeCliffs(space, effort.seeds);

  const slopes = space.readings.filter(({ isFlat }) => !isFlat).sort((a, b) => a.miss - b.miss);
  const seeds = slopes.filter(({ point }) => space.distance(point, space.home) === 0);
  for (const apart of [0.3, 0.1]) {
    for (const reading of slopes) {
      const isApart = seeds.every(({ point }) => space.distance(point, reading.point) > apart);
      if (seeds.length < effort.seeds && isApart) seeds.push(reading);
    }
  }
  const every = [...space.dials.keys()];
  const trails = await space.study.map(seeds, async (seed) => {
    const settled = await settle(space, (await read(seed.point)) ?? seed, every, read);
    return isSettled(settled) ? pullHome(space, settled, read) : [];
  });
  return trails.flat();
}

/** Other solutions near the best: sets one dial a little apart, and lets the others make up for it. */
export async function branchOut(space: Space, best: Reading, read: Read): Promise<Reading[]> {
  const every = [...space.dials.keys()];
  const turns = BRANCHES.flatMap((distance) =>
    every.map((index) => ({ index, setting: space.dials[index].moved(best.point[index], distance) })),
  );
  const open = turns
    .filter(({ index, setting }) => setting !== best.point[index])
    .slice(0, EFFORT[space.size].branches);
  const branches = await space.study.map(open, async ({ index, setting }) => {
    const turned = await read(best.point.with(index, setting));
    return turned === undefined || turned.isFlat ? [] : [await settle(space, turned, every.toSpliced(index, 1), read)];
  });
  return branches.flat().filter(isSettled);
}

/** Between a game that is always lost and one that is not, there is a slope to start from. */
async function bridgeCliffs(space: Space, count: number): Promise<void> {
  const [nearest, ...others] = space.readings.sort(smallestFirst);
  const isAcross = (one: Reading): boolean =>
    one.standings.some(({ side }, index) => side * nearest.standings[index].side < 0);
  if (!nearest.isFlat) return;
  await space.study.map(others.filter(isAcross).slice(0, count), async (far) => {
    const ends = [nearest, far];
    for (let halving = 0; halving < 8; halving++) {
      const middle = await space.read(space.between(ends[0].point, ends[1].point, 0.5), ROUGH);
      if (middle === undefined || !middle.isFlat) return;
      ends[Number(isAcross(middle))] = middle;
    }
  });
}

/** Slides along the points that meet the targets toward the starting rules. Gives each stop on the way. */
async function pullHome(space: Space, from: Reading, read: Read): Promise<Reading[]> {
  const trail = [from];
  let share = 0.5;
  for (let pull = 0; pull < EFFORT[space.size].pulls; pull++) {
    const last = trail[trail.length - 1];
    const nearer = await read(space.between(last.point, space.home, share));
    const settled = nearer && !nearer.isFlat && (await settle(space, nearer, [...space.dials.keys()], read));
    if (settled && isSettled(settled) && settled.change < last.change) trail.push(settled);
    else share /= 2.5;
  }
  return trail;
}
