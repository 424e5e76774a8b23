// Several parameters: descents from a few starts give drafts, and the smallest that differ are confirmed.
import { highest } from "../../base/collections.js";
import {
  type Archive,
  brackets,
  type Evaluate,
  type Evaluation,
  FIDELITY,
  type Point,
  smallestFirst,
} from "./archive.js";
import { scatter } from "./parameter.js";
import { type Descent, descend } from "./trust-region.js";

/** In positions: how far apart two starts or solutions should be, and what will do for solutions if there are few. */
const APART = { wanted: 0.1, least: 0.01 };
/** For other ways to the targets, a rule is held at these shares of its change. */
const HELD_AT = [0, 0.5, 1.25, 1.6];

export interface SearchLimits {
  /** How many different solutions to look for, where there are several parameters. */
  solutions: number;
  /** After this many points, it starts no new descent. */
  points: number;
  /** About how many settings to look at along a parameter. */
  grid: number;
  /** If the descents find nothing, it goes from neighbor to neighbor for as long as this allows. */
  mayTryNeighbors?(): boolean;
}

/** Confirms a few different ways to meet the targets with small changes. */
export async function searchFromManyStarts(
  archive: Archive,
  limits: SearchLimits,
  keep: (confirmed: Evaluation) => void,
  origin = archive.home,
): Promise<void> {
  const home = await archive.settle(origin);
  if (home.isMet) return keep(home);

  const roughly: Evaluate = (point) => archive.look(point, FIDELITY.rough);
  const look: Evaluate = (point) => archive.look(point);
  const visited: Point[] = [];
  const drafts: Evaluation[] = [];
  const hasTime = (): boolean => archive.evaluations.length < limits.points;
  const wantsMore = (): boolean => hasTime() && different(archive, drafts, APART.wanted).length < limits.solutions;
  const isFresh = ({ point, isFlat }: Evaluation): boolean =>
    !isFlat && visited.every((one) => archive.distance(one, point) > APART.wanted);
  const draftFrom = async (start: Point, descent: Partial<Descent> = {}): Promise<void> => {
    const rough = await descend(archive, start, { ...descent, look: roughly });
    visited.push(start, rough.point);
    const isKnown = drafts.some(
      ({ point, change }) => change <= rough.change && archive.distance(point, rough.point) < APART.least,
    );
    if (rough.isRuledOut || isKnown) return;
    const draft = rough.isMet && rough.isSharp ? rough : await descend(archive, rough.point, { ...descent, look });
    if (!draft.isRuledOut) drafts.push(draft);
    drafts.sort(smallestFirst);
  };
  // The confirmation may show what even many games got wrong.
  const finish = async (draft: Evaluation): Promise<Evaluation> => {
    const missed = await archive.confirm(draft);
    return missed.isMet
      ? missed
      : descend(archive, draft.point, { look, read: (point) => archive.settle(point, missed) });
  };

  if (!home.isFlat) await draftFrom(origin);
  if (drafts.length === 0 || (limits.solutions > 1 && hasTime())) {
    // One rule alone is often the least change, though no slope leads there.
    for (const [start, index] of await lookAround(archive, home, Math.ceil(0.6 * limits.grid), roughly)) {
      if (hasTime()) await draftFrom(start.point, { isHeld: (other) => other !== index, radius: APART.least });
    }
    if (home.isFlat && drafts.length > 0) await draftFrom(drafts[0].point);
  }
  for (
    let isFirst = true;
    isFirst || (hasTime() && (drafts.length > 0 || archive.evaluations.some(isFresh)));
    isFirst = false
  ) {
    const start = archive.evaluations.find(isFresh);
    if (start && (drafts.length === 0 || wantsMore())) await draftFrom(start.point);
    for (const [other, held] of otherWays(archive, drafts[0]?.point ?? archive.home)) {
      if (wantsMore()) await draftFrom(other, { isHeld: (index) => index === held });
    }
    const chosen = different(archive, [...different(archive, drafts, APART.wanted), ...drafts], APART.least).slice(
      0,
      limits.solutions,
    );
    const met = (await Promise.all(chosen.map(finish))).filter(({ isMet }) => isMet);
    if (met.length > 0) return different(archive, met.sort(smallestFirst), APART.least).forEach(keep);
    for (const draft of chosen) drafts.splice(drafts.indexOf(draft), 1);
  }
}

/**
 * Turns each parameter alone, and all at random. Where every game ends alike even so, it follows the proxies. Gives each parameter
 * that reaches the targets alone, with its first evaluation at or past them.
 */
async function lookAround(
  archive: Archive,
  home: Evaluation,
  count: number,
  roughly: Evaluate,
): Promise<[Evaluation, number][]> {
  const lines = archive.parameters.map((parameter, index) =>
    parameter.grid(count).map((setting) => home.point.with(index, setting)),
  );
  const [, ...alone] = await Promise.all(
    [scatter(archive.parameters, 2 * count), ...lines].map((points) => Promise.all(points.map(roughly))),
  );
  const look: Evaluate = (point) => archive.look(point, FIDELITY.rough, FIDELITY.rough);
  for (const proxy of archive.proxies) {
    if (archive.proxies.length > 0) await descend(archive, highest(archive.evaluations, proxy).point, { look, proxy });
  }
  const firsts = alone.map((line) => line.sort(smallestFirst).find((one) => !one.isFlat && brackets(home, one)));
  return [...firsts.entries()].flatMap(([index, first]): [Evaluation, number][] => (first ? [[first, index]] : []));
}

/** Starts that lean less, or more, on one of the two rules that a point changes most, each with the parameter to hold. */
function otherWays({ parameters }: Archive, point: Point): [Point, number][] {
  const changeOf = (index: number): number =>
    point[index] === parameters[index].home ? 0 : parameters[index].change(point[index]);
  const leading = [...parameters.keys()].filter(changeOf).sort((a, b) => changeOf(b) - changeOf(a));
  return HELD_AT.flatMap((share) =>
    leading.slice(0, 2).map((index): [Point, number] => {
      const parameter = parameters[index];
      const back = (1 - share) * (parameter.position(parameter.home) - parameter.position(point[index]));
      return [point.with(index, parameter.moved(point[index], back)), index];
    }),
  );
}

/** Leaves out each evaluation that is near an earlier one. Where the targets are open, going further is no other way. */
function different(archive: Archive, evaluations: Evaluation[], apart: number): Evaluation[] {
  const goesFurther = (point: Point, other: Point): boolean =>
    archive.home.every((home, at) => other[at] === home || (point[at] - home) / (other[at] - home) >= 1);
  const isLike = (point: Point, other: Point): boolean =>
    archive.distance(point, other) < apart || (archive.wantsLeast && goesFurther(point, other));
  const kept: Evaluation[] = [];
  for (const evaluation of evaluations)
    if (!kept.some(({ point }) => isLike(evaluation.point, point))) kept.push(evaluation);
  return kept;
}
