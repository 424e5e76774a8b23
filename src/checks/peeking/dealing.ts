// Whether the order of a pile tells what comes next.
import type { Choice } from "../../game/fight.js";
import { playTrial, type Table } from "../trial.js";
import { areSame, type Card, endsTaken, fieldAt, type Move, type Pile } from "./piles.js";

/** Cards taken from anywhere come from an end at most half the time, in the moves that are counted. */
const ENOUGH = { moves: 12, share: 0.85 };

/** As by `pop` or `shift`. `least` is how many moves must show it. */
export function isDealtFromEnd({ moves }: Pile, least = ENOUGH.moves): boolean {
  const deals = moves.filter((move) => move.isAfterChoice && !areSame(move.before, move.after) && takesCards(move));
  return [["front"], ["back"], ["front", "back"]].some((ends) => {
    const isAtEnd = (place: number, cards: Card[]): boolean =>
      (ends.includes("front") && isRun(cards.slice(0, place + 1))) ||
      (ends.includes("back") && isRun(cards.slice(place)));
    // What is hurt while it waits its turn, or as it goes round to the other end, is a fighter.
    const isHurt = ({ before, after, touched }: Move): boolean =>
      touched.some((place) => !isAtEnd(place, before) || after.length === before.length);
    if (moves.some(isHurt)) return false;
    const telling = deals.filter(
      ({ before }) => 2 * before.filter((_, place) => isAtEnd(place, before)).length <= before.length,
    );
    const hits = telling.filter(({ before, after }) => endsTaken(before, after).some((end) => ends.includes(end)));
    return hits.length >= least && hits.length >= ENOUGH.share * telling.length;
  });
}

/** Whether a pile lies still, as one does that is dealt by an index. A card that is used up may be blanked. */
export function liesStill({ moves }: Pile): boolean {
  const changes = ({ before, after }: Move): number =>
    after.filter(({ text }, place) => text !== before[place]?.text && !/^(null|undefined|)$/.test(text)).length;
  const isEdited = (move: Move): boolean =>
    move.touched.length > 0 || (changes(move) === 1 && move.before.length === move.after.length);
  const still = moves.filter(
    (move) =>
      move.isAfterChoice && move.before.length > 1 && move.before.length === move.after.length && changes(move) === 0,
  );
  return still.length > 0 && !moves.some(isEdited);
}

/**
 * Plays the trials again, to see which places each step reads. They are dealt if they run on from one starting place,
 * and picked if the choice alone names them. Where a step reads them all, the cards lie face up.
 */
export function readingOf(table: Table, { path }: Pile, trials: readonly number[]): "dealt" | "picked" | undefined {
  const runs: { places: number[]; length: number }[] = [];
  const byChoice = new Map<Choice | undefined, Set<string>>();
  let isReadWhole = false;
  for (const trial of trials) {
    let spy: ListSpy | undefined;
    playTrial(table, trial, {
      watch(fight, _steps, last) {
        const places = spy?.release();
        const list = fieldAt(fight, path)?.value;
        const isSame = spy !== undefined && Array.isArray(list) && spy.isStill(list);
        if (isSame && places !== undefined && places.length > 0) {
          const run = runs[runs.length - 1];
          run.places.push(...places.filter((place) => !run.places.includes(place)));
          isReadWhole ||= places.length === run.length;
          const pick = last?.turn.choice;
          byChoice.set(pick, (byChoice.get(pick) ?? new Set<string>()).add(String(places[0])));
        }
        spy = Array.isArray(list) && list.length > 1 ? new ListSpy(list) : undefined;
        if (!isSame && spy !== undefined) runs.push({ places: [], length: (list as unknown[]).length });
      },
    });
    spy?.release();
  }
  const read = runs.filter(({ places }) => places.length > 0);
  if (isReadWhole || read.length < ENOUGH.moves) return undefined;
  const fromBack = read.map(({ places, length }) => places.map((place) => length - 1 - place));
  if ([read.map(({ places }) => places), fromBack].some(runOnAlike)) return "dealt";
  return byChoice.size > 1 && [...byChoice.values()].every(({ size }) => size === 1) ? "picked" : undefined;
}

function runOnAlike(runs: number[][]): boolean {
  return runs.every(
    (places) => places[0] === runs[0][0] && places.every((place, index) => index === 0 || place > places[index - 1]),
  );
}

/** The cards that are left were all there before. */
function takesCards({ before, after }: Move): boolean {
  const rest = before.map(({ text }) => text);
  const wereThere = after.every(({ text }) => rest.includes(text) && rest.splice(rest.indexOf(text), 1));
  return after.length > 0 && (endsTaken(before, after).length > 0 || wereThere);
}

function isRun(cards: Card[]): boolean {
  return cards.every(({ text }) => text === cards[0].text);
}

/** Notes which places of a list are read, under whatever name the game reaches it. */
class ListSpy {
  private readonly items: unknown[];
  private readonly original: unknown[];
  private readonly places = new Set<number>();

  constructor(private readonly list: unknown[]) {
    this.items = [...list];
    this.original = [...list];
    for (const place of list.keys()) {
      const get = (): unknown => this.places.add(place) && this.items[place];
      const set = (item: unknown): void => void this.items.splice(place, 1, item);
      Reflect.defineProperty(list, place, { get, set, configurable: true });
    }
  }

  /** Leaves the list as the game would have it, and gives the places that were read. */
  release(): number[] {
    for (const [place, value] of this.items.entries()) {
      if (Object.getOwnPropertyDescriptor(this.list, place)?.get)
        Object.defineProperty(this.list, place, { value, writable: true });
    }
    return [...this.places];
  }

  isStill(list: unknown[]): boolean {
    return (
      list.length === this.original.length &&
      list.every((item, place) => item === this.original[place] || (item ?? "") === "")
    );
  }
}
