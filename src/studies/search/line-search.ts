// One parameter: a grid brackets each crossing of the targets, and each bracket is narrowed to a round setting.
import { highest } from "../../base/collections.js";
import { type Archive, brackets, type Evaluation, FIDELITY, type Score } from "./archive.js";
import { allowance, stepByModel } from "./linear-model.js";

const MOST_TRIES = 40;

/** Confirms a solution at every crossing that a grid of about `size` settings reveals. */
export async function searchLine(archive: Archive, size: number, keep: (confirmed: Evaluation) => void): Promise<void> {
  const [parameter] = archive.parameters;
  const grid = parameter.grid(size).sort((a, b) => parameter.change(a) - parameter.change(b));
  const scan = (settings: number[], least: number): Promise<Evaluation[]> =>
    Promise.all(settings.map((setting) => archive.look([setting], FIDELITY.fine, least)));
  let line = await scan(grid, FIDELITY.roughest);
  if (!parameter.isOrdered) return (await Promise.all(line.map(({ point }) => archive.settle(point)))).forEach(keep);

  // Far from the target a few games were enough to say so, but not to say where it comes nearest.
  if (!hasCrossing(line)) line = await scan(grid, FIDELITY.rough);
  for (const score of [...archive.proxies, ({ miss }: Evaluation) => -miss]) {
    // A fine grid says that points are cheap.
    for (let climbs = 0; climbs < size / 6; climbs++) {
      line.push(...(await scan(besidePeaks(archive, inOrder(line), score).slice(0, 2 + size / 6), FIDELITY.rough)));
    }
  }
  line = inOrder(line).filter(({ isAllowed }) => isAllowed);
  if (line.length === 0) return;
  const place = line.indexOf(highest(line, ({ change }) => -change));
  const origin = await archive.settle(line[place].point);
  keep(origin);
  const stretches = [line.slice(0, place).reverse(), line.slice(place + 1)].flatMap((side) =>
    stretchesOf([origin, ...side]),
  );
  await Promise.all(stretches.map(async (stretch) => keep(await narrow(archive, stretch))));
}

/** Where the odds come toward the target and turn back, they may touch it between two settings of the grid. */
function besidePeaks({ parameters: [parameter] }: Archive, line: Evaluation[], score: Score): number[] {
  const isFound = hasCrossing(line);
  const halfway = line
    .toSorted((a, b) => score(b) - score(a))
    .flatMap((peak) => {
      const sides = [-1, 1].flatMap((way) => line[line.indexOf(peak) + way] ?? []);
      const drops = sides.map((side) => score(peak) - score(side));
      // With a crossing in hand, only a peak that is sharp enough to reach the target is worth the time.
      const isPeak = Math.min(...drops) >= 0 && Math.max(...drops) > (isFound ? peak.miss : 1e-9);
      if (!isPeak || hasCrossing([peak, ...sides]) || (isFound && sides.length < 2)) return [];
      return sides.map((side) =>
        parameter.moved(at(peak), (parameter.position(at(side)) - parameter.position(at(peak))) / 2),
      );
    });
  return [...new Set(halfway)].filter((setting) => line.every((known) => at(known) !== setting));
}

/** Each miss, with any evaluations after it that are too blurred to call, and the next that is not. */
function stretchesOf(outward: Evaluation[]): Evaluation[][] {
  return outward.flatMap((near, place) => {
    const end = outward.findIndex((far, later) => later > place && (far.isRuledOut || far.isSharp));
    return near.isRuledOut ? [outward.slice(place, end < 0 ? undefined : end + 1)] : [];
  });
}

/** Closes in from a miss toward an evaluation that meets the targets or lies beyond them. */
async function narrow(archive: Archive, stretch: Evaluation[]): Promise<Evaluation> {
  const [parameter] = archive.parameters;
  const { wantsLeast } = archive;
  let [near, far] = [stretch[0], stretch[stretch.length - 1]];
  const blurred = stretch.filter(({ isRuledOut, isSharp }) => !isRuledOut && !isSharp).reverse();
  if (blurred.length > 0 && (blurred[0] === far || !brackets(near, far))) {
    far = await archive.confirm(highest(blurred, ({ miss }) => -miss));
  }
  let missed: Evaluation | undefined;
  const tried = new Set([near, far].filter(({ isMet }) => !isMet).map(at));
  for (let tries = 1; tries <= MOST_TRIES && brackets(near, far); tries++) {
    const isLeast = !parameter.isWhole && far.change - near.change <= allowance(archive, far.change) + 1e-12;
    if (wantsLeast && far.isMet && isLeast) break;
    const likely = stretch.find((one) => one.isNear && !one.isSharp && !tried.has(at(one)));
    // Straight lines close in slowly on a sharp bend, so every third try halves the bracket.
    const guesses = likely === undefined && tries % 3 !== 0 ? await guessBetween(archive, near, far) : [];
    const [from, to] = [near, far].map((end) => parameter.position(at(end)));
    const halves = parameter.roundest((2 * from + to) / 3, (from + 2 * to) / 3, (from + to) / 2);
    const isBetween = (setting: number): boolean => (setting - at(near)) * (at(far) - setting) >= 0;
    const setting = [...(likely?.point ?? guesses), ...halves].find(
      (one) => !tried.has(one) && (isBetween(one) || !wantsLeast),
    );
    if (setting === undefined) break;
    tried.add(setting);
    const evaluation = await archive.settle([setting], missed);
    if (evaluation.isFinal) missed = evaluation;
    if (evaluation.isMet && !wantsLeast) return evaluation;
    if (evaluation.isAllowed && isBetween(setting))
      [near, far] = brackets(near, evaluation) ? [near, evaluation] : [evaluation, far];
    // A confirmation that is too blurred to call is slow, and the next will hardly be sharper.
    if (evaluation.isFinal && !evaluation.isSharp) tries += MOST_TRIES / 4;
  }
  return far.isMet ? archive.confirm(far) : far;
}

/** Where a straight line from one to the other leads, the likeliest first. */
async function guessBetween(archive: Archive, near: Evaluation, far: Evaluation): Promise<number[]> {
  const tries = await stepByModel(archive, near, near, [far], (point) => archive.look(point));
  const promise = ({ isNear, isRuledOut }: Evaluation): number => Number(isNear) - Number(isRuledOut);
  return tries.sort((a, b) => promise(b) - promise(a)).map(at);
}

function hasCrossing(evaluations: Evaluation[]): boolean {
  const line = inOrder(evaluations).filter(({ isNear, isRuledOut }) => isNear || isRuledOut);
  return line.some((evaluation, place) => brackets(line[place - 1] ?? evaluation, evaluation));
}

function inOrder(evaluations: Evaluation[]): Evaluation[] {
  return evaluations.toSorted((a, b) => at(a) - at(b));
}

function at({ point }: Evaluation): number {
  return point[0];
}
