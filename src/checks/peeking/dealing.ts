// Whether the order of a pile tells what comes next.
import { areSame, type Card, type End, endsTaken, type Layout, type Move, movesOf, type Pile } from "./piles.js";
import { isWholePack } from "./shuffling.js";

/** The places of the cards that a step brought into play. */
export type Use = (move: Move) => number[];

/** Cards taken from anywhere come from an end at most half the time, in the moves that are counted. */
export const ENOUGH = { moves: 12, share: 0.85 };

/** How the pile is dealt, if it is. */
export function dealOf(pile: Pile): Use | undefined {
  const ends = endsDealtFrom(pile);
  if (ends) return ({ before, after }) => (areSame(before, after) ? [] : [ends[0] === "front" ? 0 : before.length - 1]);
  const isFlipped = !isWorn(pile) && movesOf(pile).some(({ edits }) => edits.length > 0);
  const use: Use = ({ edits, read }) => (isFlipped ? edits.map(({ place }) => place) : read);
  return liesStill(pile) && isDealtInPlace(pile, use) ? use : undefined;
}

/** As by `pop` or `shift`. `least` is how many moves must show it. */
export function endsDealtFrom(pile: Pile, least = ENOUGH.moves): End[] | undefined {
  const deals = movesOf(pile).filter((move) => move.isAfterChoice && takesCards(move));
  return ([["front"], ["back"], ["front", "back"]] as End[][]).find((ends) => {
    const isAtEnd = (place: number, cards: Card[]): boolean =>
      (ends.includes("front") && isRun(cards.slice(0, place + 1))) ||
      (ends.includes("back") && isRun(cards.slice(place)));
    const telling = deals.filter(
      ({ before }) => 2 * before.filter((_, place) => isAtEnd(place, before)).length <= before.length,
    );
    const hits = telling.filter(({ before, after }) => endsTaken(before, after).some((end) => ends.includes(end)));
    return hits.length >= least && hits.length >= ENOUGH.share * telling.length;
  });
}

/** Whether a choice is ever followed by a step that takes none of its cards, or all of them. */
export function liesStill(pile: Pile): boolean {
  const moves = movesOf(pile).filter(({ isAfterChoice, before }) => isAfterChoice && before.length > 1);
  return moves.some(({ before, after }) => after.length === before.length || after.length === 0);
}

/** A fighter's number goes through many values. A card is only flipped, or blanked. */
export function isWorn(pile: Pile): boolean {
  return new Set(movesOf(pile).flatMap(({ edits }) => edits.flatMap(({ numbers }) => numbers))).size > 1;
}

/** By an index, by turning over the place that is chosen, or all at once. */
function isDealtInPlace({ layouts }: Pile, use: Use): boolean {
  const isWhole = (move: Move): boolean => use(move).length === move.before.length;
  const runsOf = (counts: (move: Move) => boolean): Layout[] =>
    layouts.map((layout) => ({ ...layout, moves: layout.moves.filter(counts) })).filter(({ moves }) => moves.length);
  const [wholeRuns, runs] = [runsOf(isWhole), runsOf((move) => use(move).length > 0 && !isWhole(move))];
  const [whole, moves] = [wholeRuns, runs].map((some) => some.flatMap((run) => run.moves));
  // Cards that are all looked at, step after step, lie face up.
  const isOnce = new Set(wholeRuns.map(({ trial }) => trial)).size === whole.length;
  if (whole.length > moves.length) return isWholePack(layouts) && (isOnce || whole.every(({ after }) => !after.length));
  if (runs.length < ENOUGH.moves) return false;
  const fromFront = runs.map((run) => [...new Set(run.moves.flatMap(use))]);
  const fromBack = fromFront.map((places, run) => places.map((place) => runs[run].cards.length - 1 - place));
  // Picking by place from a few of the cards is playing from a hand. From all of them, it is turning one over.
  const picks = new Map(moves.map((move) => [move.choice, use(move)[0]]));
  const isPicked = picks.size > 1 && moves.every((move) => picks.get(move.choice) === use(move)[0]);
  return [fromFront, fromBack].some(runOnAlike) || (isPicked && isWholePack(layouts));
}

function runOnAlike(runs: number[][]): boolean {
  return runs.every((run) => run.every((place, index) => (index > 0 ? place > run[index - 1] : place === runs[0][0])));
}

/** Cards have moved, and those that are left were all there before. */
function takesCards({ before, after }: Move): boolean {
  if (after.length === 0 || areSame(before, after)) return false;
  const rest = before.map(({ text }) => text);
  const wereThere = after.every(({ text }) => rest.includes(text) && rest.splice(rest.indexOf(text), 1));
  return wereThere || endsTaken(before, after).length > 0;
}

function isRun(cards: Card[]): boolean {
  return cards.every(({ text }) => text === cards[0].text);
}
