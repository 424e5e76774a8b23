// Where every game is lost, the odds give no hint of which way to go, but the measures often do: games that
// last longer, or in which more zombies fall, may be nearer to a win.
import { figureOf } from "../figure.js";
import type { Reading, Space } from "./space.js";

export type Score = (reading: Reading) => number;

const MOST_MEASURES = 4;
const MOST_ROUNDS = 14;
/** In positions. */
const LONGEST_STRIDE = 0.2;
const SHORTEST_STRIDE = 0.01;
const GAMES = 256;

/** Each measure, and its opposite, as we can't know which way is the good one. */
export function cluesIn(readings: readonly Reading[]): Score[] {
  const names = new Set(readings.flatMap(({ report }) => Object.keys(report.measures)));
  return [...names].slice(0, MOST_MEASURES).flatMap((name) =>
    [1, -1].map(
      (way): Score =>
        ({ report }) =>
          way * Math.min(Number.MAX_VALUE, figureOf(report, name).value),
    ),
  );
}

export function highest(readings: readonly Reading[], score: Score): Reading {
  return readings.reduce((best, one) => (score(one) > score(best) ? one : best));
}

/** True if nothing read so far says which way the targets lie. */
export function isPlateau(readings: readonly Reading[]): boolean {
  const sides = ({ standings }: Reading): string => String(standings.map(({ side, isFlat }) => isFlat && side));
  return readings.every((reading) => reading.isFlat && sides(reading) === sides(readings[0]));
}

/** Follows each clue, a dial at a time and in ever shorter strides, until some game ends another way. */
export async function leavePlateau(space: Space): Promise<void> {
  for (const score of cluesIn(space.readings)) {
    let best = highest(space.readings, score);
    for (let round = 0, stride = LONGEST_STRIDE; round < MOST_ROUNDS && stride >= SHORTEST_STRIDE; round++) {
      const before = best;
      for (const [index, dial] of space.dials.entries()) {
        if (!isPlateau(space.readings)) return;
        const { point } = best;
        const settings = [-stride, stride].map((distance) => dial.moved(point[index], distance));
        if (round === 0) settings.push(dial.low, dial.high);
        const readings = await space.study.map(settings, (setting) =>
          space.read(point.with(index, setting), GAMES, GAMES),
        );
        best = highest([best, ...readings.filter((reading) => reading !== undefined)], score);
      }
      if (best === before) stride /= 2;
    }
  }
}
