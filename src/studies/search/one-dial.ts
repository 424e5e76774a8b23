// One dial: a grid brackets each crossing of the targets, and each bracket is narrowed to a round setting.
import { highest } from "../../base/collections.js";
import { allowance, steer } from "./forecast.js";
import { brackets, EFFORT, type Reading, type Score, type Survey } from "./survey.js";

const MOST_TRIES = 40;

/** Confirms a solution at every crossing that a grid of about `size` settings reveals. */
export async function searchOneDial(survey: Survey, size: number, keep: (confirmed: Reading) => void): Promise<void> {
  const [dial] = survey.dials;
  const grid = dial.grid(size).sort((a, b) => dial.change(a) - dial.change(b));
  const scan = (settings: number[], least: number): Promise<Reading[]> =>
    Promise.all(settings.map((setting) => survey.look([setting], EFFORT.fine, least)));
  let line = await scan(grid, EFFORT.roughest);
  if (!dial.isOrdered) return (await Promise.all(line.map(({ point }) => survey.settle(point)))).forEach(keep);

  // Far from the target a few games were enough to say so, but not to say where it comes nearest.
  if (!hasCrossing(line)) line = await scan(grid, EFFORT.rough);
  for (const score of [...survey.clues, ({ miss }: Reading) => -miss]) {
    // A fine grid says that points are cheap.
    for (let climbs = 0; climbs < size / 6; climbs++) {
      line.push(...(await scan(besidePeaks(survey, inOrder(line), score).slice(0, 2 + size / 6), EFFORT.rough)));
    }
  }
  line = inOrder(line).filter(({ isAllowed }) => isAllowed);
  if (line.length === 0) return;
  const place = line.indexOf(highest(line, ({ change }) => -change));
  const origin = await survey.settle(line[place].point);
  keep(origin);
  const stretches = [line.slice(0, place).reverse(), line.slice(place + 1)].flatMap((side) =>
    stretchesOf([origin, ...side]),
  );
  await Promise.all(stretches.map(async (stretch) => keep(await narrow(survey, stretch))));
}

/** Where the odds come toward the target and turn back, they may touch it between two settings of the grid. */
function besidePeaks({ dials: [dial] }: Survey, line: Reading[], score: Score): number[] {
  const isFound = hasCrossing(line);
  const halfway = line
    .toSorted((a, b) => score(b) - score(a))
    .flatMap((peak) => {
      const sides = [-1, 1].flatMap((way) => line[line.indexOf(peak) + way] ?? []);
      const drops = sides.map((side) => score(peak) - score(side));
      // With a crossing in hand, only a peak that is sharp enough to reach the target is worth the time.
      const isPeak = Math.min(...drops) >= 0 && Math.max(...drops) > (isFound ? peak.miss : 1e-9);
      if (!isPeak || hasCrossing([peak, ...sides]) || (isFound && sides.length < 2)) return [];
      return sides.map((side) => dial.moved(at(peak), (dial.position(at(side)) - dial.position(at(peak))) / 2));
    });
  return [...new Set(halfway)].filter((setting) => line.every((known) => at(known) !== setting));
}

/** Each miss, with any readings after it that are too blurred to call, and the next that is not. */
function stretchesOf(outward: Reading[]): Reading[][] {
  return outward.flatMap((near, place) => {
    const end = outward.findIndex((far, later) => later > place && (far.isRuledOut || far.isSharp));
    return near.isRuledOut ? [outward.slice(place, end < 0 ? undefined : end + 1)] : [];
  });
}

/** Closes in from a miss toward a reading that meets the targets or lies beyond them. */
async function narrow(survey: Survey, stretch: Reading[]): Promise<Reading> {
  const [dial] = survey.dials;
  const { wantsLeast } = survey;
  let [near, far] = [stretch[0], stretch[stretch.length - 1]];
  const blurred = stretch.filter(({ isRuledOut, isSharp }) => !isRuledOut && !isSharp).reverse();
  if (blurred.length > 0 && (blurred[0] === far || !brackets(near, far))) {
    far = await survey.confirm(highest(blurred, ({ miss }) => -miss));
  }
  let missed: Reading | undefined;
  const tried = new Set([near, far].filter(({ isMet }) => !isMet).map(at));
  for (let tries = 1; tries <= MOST_TRIES && brackets(near, far); tries++) {
    const isLeast = !dial.isWhole && far.change - near.change <= allowance(survey, far.change) + 1e-12;
    if (wantsLeast && far.isMet && isLeast) break;
    const likely = stretch.find((one) => one.isNear && !one.isSharp && !tried.has(at(one)));
    // Straight lines close in slowly on a sharp bend, so every third try halves the bracket.
    const guesses = likely === undefined && tries % 3 !== 0 ? await guessBetween(survey, near, far) : [];
    const [from, to] = [near, far].map((end) => dial.position(at(end)));
    const halves = dial.roundest((2 * from + to) / 3, (from + 2 * to) / 3, (from + to) / 2);
    const isBetween = (setting: number): boolean => (setting - at(near)) * (at(far) - setting) >= 0;
    const setting = [...(likely?.point ?? guesses), ...halves].find(
      (one) => !tried.has(one) && (isBetween(one) || !wantsLeast),
    );
    if (setting === undefined) break;
    tried.add(setting);
    const reading = await survey.settle([setting], missed);
    if (reading.isFinal) missed = reading;
    if (reading.isMet && !wantsLeast) return reading;
    if (reading.isAllowed && isBetween(setting))
      [near, far] = brackets(near, reading) ? [near, reading] : [reading, far];
    // A confirmation that is too blurred to call is slow, and the next will hardly be sharper.
    if (reading.isFinal && !reading.isSharp) tries += MOST_TRIES / 4;
  }
  return far.isMet ? survey.confirm(far) : far;
}

/** Where a straight line from one to the other leads, the likeliest first. */
async function guessBetween(survey: Survey, near: Reading, far: Reading): Promise<number[]> {
  const tries = await steer(survey, near, near, [far], (point) => survey.look(point));
  const promise = ({ isNear, isRuledOut }: Reading): number => Number(isNear) - Number(isRuledOut);
  return tries.sort((a, b) => promise(b) - promise(a)).map(at);
}

function hasCrossing(readings: Reading[]): boolean {
  const line = inOrder(readings).filter(({ isNear, isRuledOut }) => isNear || isRuledOut);
  return line.some((reading, place) => brackets(line[place - 1] ?? reading, reading));
}

function inOrder(readings: Reading[]): Reading[] {
  return readings.toSorted((a, b) => at(a) - at(b));
}

function at({ point }: Reading): number {
  return point[0];
}
