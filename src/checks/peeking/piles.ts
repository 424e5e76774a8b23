// Watches trials for the lists in a fight, as piles of cards that may or may not be dealt.
import { Deck } from "../../dice/deck.js";
import type { Side } from "../../game/decision.js";
import type { Choice, Fight } from "../../game/fight.js";
import { differences, type Field, fieldsOf, isObject, textsOf } from "../fields.js";
import { playTrial, type Table } from "../trial.js";

/** What one list went through, in all the trials. */
export interface Pile {
  path: string;
  /** Each time that it was laid out anew. */
  layouts: Layout[];
  moves: Move[];
}

export interface Layout {
  trial: number;
  step: number;
  cards: Card[];
}

/** One step, as it affected a list. */
export interface Move {
  before: Card[];
  after: Card[];
  /** A side that would peek has had a choice since the list was laid out. */
  isAfterChoice: boolean;
  /** The options of this step's decision. */
  options: readonly Choice[];
  /** The places of the objects that were changed where they lay. */
  touched: number[];
}

export interface Card {
  /** Equal for equal cards. */
  text: string;
  /** An object's plain fields, or else the card itself. */
  parts: string[];
  /** What a choice would call it. */
  label: string;
}

export interface Survey {
  piles: Pile[];
  /** The numbers of the trials that were played. */
  trials: number[];
  /** The words in the names of whatever has a number that play changes, and `#n` for a list of n such things. */
  fighters: Set<string>;
}

const FIELDS_IN_CARD = 20;
const FIELDS_IN_FIGHT = 2000;

/** Plays until it has looked at about `work` fields. Only even trials are played, as their dice are true. */
export function surveyPiles(table: Table, sides: readonly Side[], work: number, games: number): Survey {
  const piles = new Map<string, Pile>();
  const survey: Survey = { piles: [], trials: [], fighters: new Set() };
  for (let trial = 0, left = work; left > 0 && trial < 2 * games; trial += 2) {
    const lying = new Map<string, { items: unknown[]; cards: Card[]; isAfterChoice: boolean }>();
    let ends: { first: Map<string, string>; fight: Fight } | undefined;
    playTrial(table, trial, {
      isOver: () => left < -work,
      watch(fight, step, last) {
        ends ??= { first: textsOf(fight, FIELDS_IN_FIGHT), fight };
        const fields = fieldsOf(fight, FIELDS_IN_FIGHT);
        left -= fields.length;
        const hasChoice = sides.some((side) => new Set(last?.decision?.[side]).size > 1);
        const options = [...(last?.decision?.player ?? []), ...(last?.decision?.rival ?? [])];
        for (const field of fields) {
          const { path } = field;
          const items = itemsOf(field);
          if (items === undefined) continue;
          const pile = piles.get(path) ?? { path, layouts: [], moves: [] };
          piles.set(path, pile);
          const [before, cards] = [lying.get(path), items.map(cardOf)];
          const isAfterChoice = hasChoice || Boolean(before?.isAfterChoice);
          if (before !== undefined) {
            const touched = before.items.flatMap((item, place) =>
              isObject(item) && cardOf(item).text !== before.cards[place].text ? place : [],
            );
            pile.moves.push({ before: before.cards, after: cards, isAfterChoice, options, touched });
          }
          const isNew =
            before === undefined || !(areSame(before.cards, cards) || endsTaken(before.cards, cards).length > 0);
          if (isNew && cards.length > 1) pile.layouts.push({ trial, step, cards });
          lying.set(path, { items, cards, isAfterChoice: isAfterChoice && !isNew });
        }
      },
    });
    survey.trials.push(trial);
    for (const word of ends ? fightersIn(ends.fight, ends.first) : []) survey.fighters.add(word);
  }
  return { ...survey, piles: [...piles.values()] };
}

/** The list at a path, if there is one. */
export function cardsAt(fight: Fight, path: string): Card[] | undefined {
  const field = fieldAt(fight, path);
  return field && itemsOf(field)?.map(cardOf);
}

export function fieldAt(fight: Fight, path: string): Field | undefined {
  return fieldsOf(fight, FIELDS_IN_FIGHT).find((field) => field.path === path);
}

export function areSame(a: readonly Card[], b: readonly Card[]): boolean {
  return a.length === b.length && a.every((card, place) => card.text === b[place].text);
}

/** The ends from which taking cards would explain a change. One card may have gone back in at the other end. */
export function endsTaken(before: readonly Card[], after: readonly Card[]): ("front" | "back")[] {
  const isFromFront = (from: readonly Card[], to: readonly Card[]): boolean => {
    const taken = Math.max(1, from.length - to.length);
    const keeps = (gone: number): boolean =>
      from.length > gone && areSame(from.slice(gone), to.slice(0, from.length - gone));
    return to.length <= from.length && (keeps(taken) || (from.length > 3 && keeps(taken + 1)));
  };
  const ends = [
    isFromFront(before, after) && "front",
    isFromFront(before.toReversed(), after.toReversed()) && "back",
  ] as const;
  return ends.filter((end) => end !== false);
}

/** A `Deck` has no order, whatever lists it keeps. */
function itemsOf({ value, holder }: Field): unknown[] | undefined {
  const isList = Array.isArray(value) || value instanceof Set || ArrayBuffer.isView(value) || typeof value === "string";
  return isList && !(holder instanceof Deck) && !(typeof value === "string" && Array.isArray(holder))
    ? Array.from(value as Iterable<unknown>)
    : undefined;
}

function cardOf(item: unknown): Card {
  const values = isObject(item) ? fieldsOf(item, FIELDS_IN_CARD).map(({ value }) => value) : [item];
  const plain = values.filter((value) => !isObject(value) && typeof value !== "function");
  const parts = plain.map(String);
  const kind = isObject(item) ? (item.constructor?.name ?? "") : typeof item === "function" ? String(item) : "";
  const label = String(plain.find((value) => typeof value === "string") ?? plain[0]);
  return { text: kind + parts.join(), parts, label };
}

function fightersIn(fight: Fight, first: Map<string, string>): string[] {
  const changed = differences(first, textsOf(fight, FIELDS_IN_FIGHT));
  const fields = fieldsOf(fight, FIELDS_IN_FIGHT);
  return fields.flatMap(({ path, value, holder }) => {
    if (!["number", "boolean"].includes(typeof value) || !first.has(path) || !changed.includes(path)) return [];
    const names = holder === fight ? [] : Object.values(holder).filter((other) => typeof other === "string");
    const list = fields.find((field) => Array.isArray(field.value) && path.startsWith(`${field.path}[`));
    const size = list && !changed.includes(list.path) && `#${(list.value as unknown[]).length} ${list.path}`;
    return [...wordsOf(path), ...names.flatMap(wordsOf), ...(size ? [size] : [])];
  });
}

/** In lower case, with `heroHp` as two. */
export function wordsOf(text: string): string[] {
  return (
    text
      .replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2")
      .toLowerCase()
      .match(/\p{L}+/gu) ?? []
  );
}
