import { branchOut, turnAllTogether, turnEachAlone } from "./drafts.js";
import { polish } from "./polish.js";
import type { Read } from "./settle.js";
import { FINE, type Reading, ROUGH, type Space, smallestFirst } from "./space.js";
import { walk } from "./walk.js";

const SOLUTIONS = 3;
const MOST_POLISHED = 12;
/** How far apart solutions should be, and then what will do if there are too few such. */
const APART = [0.15, 0.04, 0.008];

/** Finds a few different ways to meet the targets with small changes, and adds each once it is confirmed. */
export async function searchSeveralRules(space: Space, solutions: Reading[]): Promise<void> {
  const home = await space.read(space.home);
  const unchanged = home?.isPlausible ? await space.confirm(home) : undefined;
  if (unchanged?.isMet) {
    solutions.push(unchanged);
    return;
  }

  // One target can be fine-tuned afterward on any one dial. Several can't, so their drafts must be closer.
  const read: Read = (point) => space.read(point, space.aims.length === 1 ? ROUGH : FINE);
  const drafts = [...(await turnEachAlone(space)), ...(await turnAllTogether(space, read))];
  const walksFirst = space.dials.every((dial) => dial.isWhole);
  if (walksFirst) drafts.push(...(await walk(space, SOLUTIONS)));
  if (drafts.length > 0) drafts.push(...(await branchOut(space, drafts.sort(smallestFirst)[0], read)));
  await polishDrafts(space, drafts, read, solutions);
  if (solutions.length === 0) await polishDrafts(space, await walk(space, SOLUTIONS), read, solutions);
}

async function polishDrafts(space: Space, drafts: Reading[], read: Read, solutions: Reading[]): Promise<void> {
  const waiting = new Set(drafts.toSorted(smallestFirst));
  const polished: Reading[] = [];
  // With no more dials than targets, points close together are one solution, and not worth telling twice.
  const spacings = space.dials.length > space.aims.length ? APART : APART.slice(0, -1);
  const isApart = (one: Reading, others: Reading[], by: number): boolean =>
    others.every((other) => difference(space, one, other) >= by);
  const closest = spacings[spacings.length - 1];
  for (const spacing of spacings) {
    while (polished.length < MOST_POLISHED) {
      const batch: Reading[] = [];
      // Until there is a solution, the smallest change matters more than variety.
      const room = solutions.length === 0 && space.size === "small" ? 1 : SOLUTIONS - solutions.length;
      for (const draft of waiting) {
        const isNew = isApart(draft, [...solutions, ...batch], spacing) && isApart(draft, polished, APART[2] / 4);
        if (batch.length < room && isNew && waiting.delete(draft)) batch.push(draft);
      }
      if (batch.length === 0) break;
      polished.push(...batch);
      const earlier = [...solutions];
      const results = await space.study.map(batch, (draft) => {
        const others = [...earlier, ...batch.slice(0, batch.indexOf(draft))];
        return polish(space, draft, read, (reading) => isApart(reading, others, 0.7 * spacing));
      });
      for (const solution of results.filter((result) => result !== undefined).sort(smallestFirst)) {
        if (isApart(solution, solutions, closest / 2)) solutions.push(solution);
      }
    }
  }
}

/**
 * The most that any dial differs, in its position or in half its change. It counts for less if one point only goes
 * further than the other in every way.
 */
function difference(space: Space, a: Reading, b: Reading): number {
  const [ofA, ofB] = [a, b].map(({ point }) =>
    space.dials.map((dial, index) => Math.sign(point[index] - dial.home) * dial.change(point[index])),
  );
  const most = Math.max(
    space.distance(a.point, b.point),
    ...ofA.map((change, index) => Math.abs(change - ofB[index]) / 2),
  );
  const goesFurther = (one: number[], other: number[]): boolean =>
    other.every((change, index) => change === 0 || one[index] / change >= 1);
  return goesFurther(ofA, ofB) || goesFurther(ofB, ofA) ? most / 3 : most;
}
