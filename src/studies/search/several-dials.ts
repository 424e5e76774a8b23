// Several dials: descents from a few starts give drafts, and the smallest that differ are confirmed.
import { highest } from "../../base/collections.js";
import { type Descent, descend } from "./descend.js";
import { scatter } from "./dial.js";
import { brackets, EFFORT, type Point, type Read, type Reading, type Survey, smallestFirst } from "./survey.js";

/** In positions: how far apart two starts or solutions should be, and what will do for solutions if there are few. */
const APART = { wanted: 0.1, least: 0.01 };
/** For other ways to the targets, a rule is held at these shares of its change. */
const HELD_AT = [0, 0.5, 1.25, 1.6];

export interface Patience {
  /** How many different solutions to look for, where there are several dials. */
  solutions: number;
  /** After this many points, it starts no new descent. */
  points: number;
  /** About how many settings to look at along a dial. */
  grid: number;
  /** If the descents find nothing, it goes from neighbor to neighbor for as long as this allows. */
  mayWander?(): boolean;
}

/** Confirms a few different ways to meet the targets with small changes. */
export async function searchSeveralDials(
  survey: Survey,
  patience: Patience,
  keep: (confirmed: Reading) => void,
): Promise<void> {
  const home = await survey.settle(survey.home);
  if (home.isMet) return keep(home);

  const roughly: Read = (point) => survey.look(point, EFFORT.rough);
  const look: Read = (point) => survey.look(point);
  const visited: Point[] = [];
  const drafts: Reading[] = [];
  const hasTime = (): boolean => survey.readings.length < patience.points;
  const wantsMore = (): boolean => hasTime() && different(survey, drafts, APART.wanted).length < patience.solutions;
  const isFresh = ({ point, isFlat }: Reading): boolean =>
    !isFlat && visited.every((one) => survey.distance(one, point) > APART.wanted);
  const draftFrom = async (start: Point, limits: Partial<Descent> = {}): Promise<void> => {
    const rough = await descend(survey, start, { ...limits, look: roughly });
    visited.push(start, rough.point);
    const isKnown = drafts.some(
      ({ point, change }) => change <= rough.change && survey.distance(point, rough.point) < APART.least,
    );
    if (rough.isRuledOut || isKnown) return;
    const draft = rough.isMet && rough.isSharp ? rough : await descend(survey, rough.point, { ...limits, look });
    if (!draft.isRuledOut) drafts.push(draft);
    drafts.sort(smallestFirst);
  };
  // The confirmation may show what even many games got wrong.
  const finish = async (draft: Reading): Promise<Reading> => {
    const missed = await survey.confirm(draft);
    return missed.isMet
      ? missed
      : descend(survey, draft.point, { look, read: (point) => survey.settle(point, missed) });
  };

  if (!home.isFlat) await draftFrom(survey.home);
  if (drafts.length === 0 || (patience.solutions > 1 && hasTime())) {
    // One rule alone is often the least change, though no slope leads there.
    for (const [start, index] of await lookAround(survey, home, Math.ceil(0.6 * patience.grid), roughly)) {
      if (hasTime()) await draftFrom(start.point, { isHeld: (other) => other !== index, radius: APART.least });
    }
    if (home.isFlat && drafts.length > 0) await draftFrom(drafts[0].point);
  }
  for (
    let isFirst = true;
    isFirst || (hasTime() && (drafts.length > 0 || survey.readings.some(isFresh)));
    isFirst = false
  ) {
    const start = survey.readings.find(isFresh);
    if (start && (drafts.length === 0 || wantsMore())) await draftFrom(start.point);
    for (const [other, held] of otherWays(survey, drafts[0]?.point ?? survey.home)) {
      if (wantsMore()) await draftFrom(other, { isHeld: (index) => index === held });
    }
    const chosen = different(survey, [...different(survey, drafts, APART.wanted), ...drafts], APART.least).slice(
      0,
      patience.solutions,
    );
    const met = (await Promise.all(chosen.map(finish))).filter(({ isMet }) => isMet);
    if (met.length > 0) return different(survey, met.sort(smallestFirst), APART.least).forEach(keep);
    for (const draft of chosen) drafts.splice(drafts.indexOf(draft), 1);
  }
}

/**
 * Turns each dial alone, and all at random. Where every game ends alike even so, it follows the clues. Gives each dial
 * that reaches the targets alone, with its first reading at or past them.
 */
async function lookAround(survey: Survey, home: Reading, count: number, roughly: Read): Promise<[Reading, number][]> {
  const lines = survey.dials.map((dial, index) => dial.grid(count).map((setting) => survey.home.with(index, setting)));
  const [, ...alone] = await Promise.all(
    [scatter(survey.dials, 2 * count), ...lines].map((points) => Promise.all(points.map(roughly))),
  );
  const look: Read = (point) => survey.look(point, EFFORT.rough, EFFORT.rough);
  for (const clue of survey.clues) {
    if (survey.clues.length > 0) await descend(survey, highest(survey.readings, clue).point, { look, clue });
  }
  const firsts = alone.map((line) => line.sort(smallestFirst).find((one) => !one.isFlat && brackets(home, one)));
  return [...firsts.entries()].flatMap(([index, first]): [Reading, number][] => (first ? [[first, index]] : []));
}

/** Starts that lean less, or more, on one of the two rules that a point changes most, each with the dial to hold. */
function otherWays({ dials }: Survey, point: Point): [Point, number][] {
  const changeOf = (index: number): number =>
    point[index] === dials[index].home ? 0 : dials[index].change(point[index]);
  const leading = [...dials.keys()].filter(changeOf).sort((a, b) => changeOf(b) - changeOf(a));
  return HELD_AT.flatMap((share) =>
    leading.slice(0, 2).map((index): [Point, number] => {
      const dial = dials[index];
      const back = (1 - share) * (dial.position(dial.home) - dial.position(point[index]));
      return [point.with(index, dial.moved(point[index], back)), index];
    }),
  );
}

/** Leaves out each reading that is near an earlier one. Where the targets are open, going further is no other way. */
function different(survey: Survey, readings: Reading[], apart: number): Reading[] {
  const goesFurther = (point: Point, other: Point): boolean =>
    survey.home.every((home, at) => other[at] === home || (point[at] - home) / (other[at] - home) >= 1);
  const isLike = (point: Point, other: Point): boolean =>
    survey.distance(point, other) < apart || (survey.wantsLeast && goesFurther(point, other));
  const kept: Reading[] = [];
  for (const reading of readings) if (!kept.some(({ point }) => isLike(reading.point, point))) kept.push(reading);
  return kept;
}
