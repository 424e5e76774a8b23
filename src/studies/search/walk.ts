import { stepFrom } from "../../rules/round-values.js";
import { isSettled } from "./settle.js";
import type { Point, Reading, Space } from "./space.js";

const MOST_READINGS = { small: 300, large: 100, costly: 20 };
/** As shares of a dial's range, to the nearest power of ten. */
const STRIDES = [0.1, 0.01];

/**
 * Whole numbers meet a target only here and there, and a `check` such as "these add up to 100%" may forbid turning
 * one dial alone, so slopes are no guide. This walks from neighbor to neighbor, always on from the nearest miss
 * that is a smaller change than the `wanted` best so far. It gives the readings that met the targets.
 */
export async function walk(space: Space, wanted: number): Promise<Reading[]> {
  const walked = new Set<string>();
  const limit = space.readings.length + MOST_READINGS[space.size];
  for (let { readings } = space; readings.length < limit; { readings } = space) {
    const changes = readings.filter(isSettled).map(({ change }) => change);
    const bar = changes.sort((a, b) => a - b)[wanted - 1] ?? Number.POSITIVE_INFINITY;
    const next = readings.find(({ point, change }) => change <= bar && !walked.has(String(point)));
    if (next === undefined) break;
    walked.add(String(next.point));
    await space.readAll(neighborsOf(space, next.point));
  }
  return space.readings.filter(isSettled);
}

function neighborsOf(space: Space, point: Point): Point[] {
  const turn = (from: Point, index: number, by: number): Point => from.with(index, stepFrom(from[index], by, 1));
  const isInside = (to: Point): boolean =>
    space.dials.every(({ low, high }, index) => to[index] >= low && to[index] <= high);
  return space.dials.flatMap((dial, index) => {
    const unit = 10 ** Math.round(Math.log10(dial.high - dial.low));
    const strides = (dial.isWhole ? [1] : STRIDES.map((share) => share * unit)).flatMap((stride) => [-stride, stride]);
    return strides.flatMap((stride) => {
      const alone = turn(point, index, stride);
      if (!isInside(alone)) return [];
      if (space.allows(alone)) return [alone];
      const others = [...space.dials.keys()].filter(
        (other) => other !== index && space.dials[other].isWhole === dial.isWhole,
      );
      const pairs = others.flatMap((other) => [turn(alone, other, -stride), turn(alone, other, stride)]);
      return pairs.filter((pair) => isInside(pair) && space.allows(pair));
    });
  });
}
