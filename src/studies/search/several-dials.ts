// Several dials: descents from a few starts give drafts, and the smallest that differ are confirmed.
import { type Descent, descend } from "./descend.js";
import { scatter } from "./dial.js";
import { EFFORT, highest, type Point, type Read, type Reading, type Survey, smallestFirst } from "./survey.js";

/** In positions: how far apart two starts should be, and two solutions. */
const APART = { starts: 0.1, solutions: 0.03 };
/** For other ways to the targets, a rule is held at these shares of its change. */
const HELD_AT = [0, 0.5, 1.25, 1.6];

export interface Patience {
  /** How many different solutions to look for, where there are several dials. */
  solutions: number;
  /** After this many points, it starts no new descent. */
  points: number;
  /** About how many settings to look at along a dial. */
  grid: number;
}

/** A point that seems to meet the targets, and the dial that was held on the way there. */
type Draft = Reading & { held?: number };

/** Confirms a few different ways to meet the targets with small changes. */
export async function searchSeveralDials(
  survey: Survey,
  patience: Patience,
  keep: (confirmed: Reading) => void,
): Promise<void> {
  const home = await survey.settle(survey.home);
  if (home.isMet) return keep(home);

  const look: Read = (point) => survey.look(point, EFFORT.rough);
  const [visited, solutions]: [Point[], Reading[]] = [[], []];
  let drafts: Draft[] = [];
  const hasTime = (): boolean => survey.readings.length < patience.points;
  const wantsMore = (): boolean => (drafts.length === 0 || patience.solutions > 1) && hasTime();
  const draftFrom = async (start: Point, held?: number): Promise<void> => {
    const end = await descend(survey, start, { look, held });
    visited.push(start, end.point);
    if (!end.isRuledOut) drafts = [...drafts, { ...end, held }].sort(smallestFirst);
  };
  const isFresh = ({ point, isFlat }: Reading): boolean =>
    !isFlat && visited.every((one) => survey.distance(one, point) > APART.starts);

  if (!home.isFlat) await draftFrom(survey.home);
  if (drafts.length === 0 || wantsMore()) await lookAround(survey, Math.ceil(patience.grid / 2), look);
  do {
    const start = survey.readings.find(isFresh);
    if (start && (drafts.length === 0 || wantsMore())) await draftFrom(start.point);
    for (const [other, held] of drafts.length > 0 ? otherWays(survey, drafts[0]) : []) {
      if (wantsMore() && different(survey, drafts).length < patience.solutions) await draftFrom(other, held);
    }
    while (solutions.length < patience.solutions && drafts.length > 0) {
      const batch = different(survey, drafts, solutions).slice(0, patience.solutions - solutions.length);
      drafts = drafts.filter((draft) => batch.length > 0 && !batch.includes(draft));
      const met = (await Promise.all(batch.map((draft) => finish(survey, draft)))).filter(({ isMet }) => isMet);
      solutions.push(...different(survey, met.sort(smallestFirst), solutions));
      solutions.forEach(keep);
    }
  } while (solutions.length === 0 && hasTime() && survey.readings.some(isFresh));
}

/** Turns each dial alone, and all at random. Where every game ends alike even so, it follows the clues. */
async function lookAround(survey: Survey, count: number, look: Read): Promise<void> {
  const alone = survey.dials.flatMap((dial, index) =>
    dial.grid(count).map((setting) => survey.home.with(index, setting)),
  );
  await Promise.all([...alone, ...scatter(survey.dials, 2 * count)].map(look));
  for (const clue of survey.clues) {
    if (survey.clues.length > 0) await descend(survey, highest(survey.readings, clue).point, { look, clue });
  }
}

/** Starts that lean less, or more, on one of the two rules that a draft changes most, each with the dial to hold. */
function otherWays({ dials }: Survey, { point }: Reading): [Point, number][] {
  const changeOf = (index: number): number => dials[index].change(point[index]);
  const leading = [...dials.keys()].filter(changeOf).sort((a, b) => changeOf(b) - changeOf(a));
  return HELD_AT.flatMap((share) =>
    leading.slice(0, 2).map((index): [Point, number] => {
      const dial = dials[index];
      const back = (1 - share) * (dial.position(dial.home) - dial.position(point[index]));
      return [point.with(index, dial.moved(point[index], back)), index];
    }),
  );
}

/** A closer look mends what few games got wrong, and the confirmation what many did. */
async function finish(survey: Survey, draft: Draft): Promise<Reading> {
  const closely: Descent = { look: (point) => survey.look(point), held: draft.held };
  const { point } = draft.isMet && draft.isSharp ? draft : await descend(survey, draft.point, closely);
  const settled = await survey.settle(point);
  return settled.isMet || !settled.isFinal
    ? settled
    : descend(survey, point, { ...closely, read: (one) => survey.settle(one) });
}

/** Leaves out each reading that is much like an earlier one. Where the targets are open, going further is no other way. */
function different(survey: Survey, readings: Draft[], earlier: Reading[] = []): Draft[] {
  const kept = [...earlier];
  const goesFurther = (point: Point, other: Point): boolean =>
    survey.home.every((home, at) => other[at] === home || (point[at] - home) / (other[at] - home) >= 1);
  const isLike = (point: Point, other: Point): boolean =>
    survey.distance(point, other) < APART.solutions || (survey.wantsLeast && goesFurther(point, other));
  for (const reading of readings) if (!kept.some(({ point }) => isLike(reading.point, point))) kept.push(reading);
  return kept.slice(earlier.length);
}
