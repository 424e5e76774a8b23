// Tells cards that the dice have shuffled from values that they have rolled. Change one draw: a rolled list changes
// one value, and a shuffled one holds the same cards in another order.
import { playTrial, type Table } from "../trial.js";
import { type Card, cardsAt, type Layout, type Pile } from "./piles.js";

/** How a card is told from another. */
type View = (card: Card) => string;

/** Which way a draw falls, of so many. */
type Fall = (ways: number) => number | undefined;

const LAYOUTS_TRIED = 3;
/** So many are changed at each end of a step's draws. */
const DRAWS_CHANGED = 6;
const ENOUGH_LAYOUTS = 12;

const [naturally, lowest, highest]: Fall[] = [() => undefined, () => 0, (ways) => ways - 1];
const CHANGES: Fall[] = [lowest, highest, (ways) => Math.min(1, ways - 1), (ways) => Math.max(0, ways - 2)];

export function isShuffled(table: Table, { path, layouts }: Pile): boolean {
  // A sort by rolls may leave each card's roll on it.
  const withoutParts = layouts[0].cards[0].parts.map((_, left) => (card: Card) => card.parts.toSpliced(left, 1).join());
  const fixedViews = [textOf, ...withoutParts].filter((view) => isFromOnePack(layouts, view));
  const [opening, later] = [layouts.filter(({ step }) => step === 0), layouts.filter(({ step }) => step > 0)];
  // Where cards are only now and then shuffled, that is where the pile is at its largest.
  const largest = later.toSorted((a, b) => b.cards.length - a.cards.length || a.step - b.step);
  return [...opening.slice(0, 1), ...largest.slice(0, LAYOUTS_TRIED)].some((layout) =>
    isShuffledThere(table, path, layout, fixedViews),
  );
}

/** Whether it always holds the same cards. */
export function isWholePack(layouts: readonly Layout[], view: View = textOf): boolean {
  return new Set(layouts.map(({ cards }) => String(cards.map(view).sort()))).size === 1;
}

/** Rolled values would now and then repeat, and would not always be the same ones. */
function isFromOnePack(layouts: readonly Layout[], view: View): boolean {
  const neverRepeats = layouts.every(({ cards }) => new Set(cards.map(view)).size === cards.length);
  return layouts.length >= ENOUGH_LAYOUTS && (neverRepeats || isWholePack(layouts, view));
}

function isShuffledThere(table: Table, path: string, layout: Layout, fixedViews: View[]): boolean {
  // Some cards picked from a large pack trade places only when the picks are close, as they are at the extremes.
  for (const usual of [naturally, lowest, highest]) {
    const base = replay(table, path, layout, () => usual);
    const draws = [...Array(base.draws).keys()].filter((draw) => Math.min(draw, base.draws - 1 - draw) < DRAWS_CHANGED);
    for (const changed of base.cards.length > 1 ? draws : []) {
      for (const change of CHANGES) {
        const other = replay(table, path, layout, (draw) => (draw === changed ? change : usual));
        // With more or fewer draws, rolled values may have slid along.
        const views = other.draws === base.draws ? [textOf, ...fixedViews] : fixedViews;
        if (views.some((view) => isReorder(base.cards.map(view), other.cards.map(view)))) return true;
      }
    }
  }
  return false;
}

/** Plays up to the step that laid the pile out, and has the draws of that step fall as told. */
function replay(
  table: Table,
  path: string,
  { trial, step }: Layout,
  fallOf: (draw: number) => Fall,
): { cards: Card[]; draws: number } {
  const result = { cards: [] as Card[], draws: 0 };
  let now = 0;
  playTrial(table, trial, {
    settle: (ways) => (now === step && ways < Infinity ? fallOf(result.draws++)(ways) : undefined),
    watch(fight, steps) {
      now = steps + 1;
      if (steps === step) result.cards = cardsAt(fight, path) ?? [];
    },
    isOver: () => now > step,
  });
  return result;
}

function isReorder(a: string[], b: string[]): boolean {
  return String(a) !== String(b) && String(a.toSorted()) === String(b.toSorted());
}

function textOf({ text }: Card): string {
  return text;
}
