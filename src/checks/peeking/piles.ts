// Watches trials for the lists in a fight, as piles of cards that may or may not be dealt.
import { isObject } from "../../base/collections.js";
import { Deck } from "../../dice/deck.js";
import type { Decision, Side } from "../../game/decision.js";
import type { Choice, Fight } from "../../game/fight.js";
import { type Field, fieldsOf } from "../../state/fields.js";
import { playTrial, type Table } from "../trial.js";

/** What one list went through, in all the trials. */
export interface Pile {
  path: string;
  /** Each time that it was laid out anew. */
  layouts: Layout[];
  varies: boolean;
}

export interface Layout {
  trial: number;
  step: number;
  cards: Card[];
  moves: Move[];
}

/** One step, as it affected a list. */
export interface Move extends Pick<Decision, Side> {
  before: Card[];
  after: Card[];
  isLaidAnew: boolean;
  /** The cards that were changed where they lay, other than back again, with their new numbers. */
  edits: { place: number; numbers: string[] }[];
  /** The places that were read, unless the cards were moved about. */
  read: number[];
  /** A side that would peek has had a choice since the list was laid out. */
  isAfterChoice: boolean;
  choice?: Choice;
  /** The fight's numbers that fell. */
  hurt: Field[];
}

export interface Card {
  /** Equal for equal cards. */
  text: string;
  /** An object's plain fields, or else the card itself. */
  parts: string[];
  /** What a choice would call it. */
  label: string;
}

export type End = "front" | "back";

/** A list as it lay before a step. */
interface Lying {
  list: unknown;
  items: unknown[];
  cards: Card[];
  layout?: Layout;
  isAfterChoice: boolean;
  stopSpying?(): number[];
}

const FIELDS_IN_CARD = 20;
const FIELDS_IN_FIGHT = 2000;

/** The lists that vary, in about `work` fields of play. Only even trials are played, as their dice are true. */
export function surveyPiles(table: Table, sides: readonly Side[], { work = 0, games = 0, spies = false }): Pile[] {
  const piles = new Map<string, Pile>();
  for (let trial = 0, left = work; left > 0 && trial < 2 * games; trial += 2) {
    let lying = new Map<string, Lying>();
    let fields: Field[] = [];
    const stopSpying = () => new Map([...lying].map(([path, one]) => [path, one.stopSpying?.() ?? []]));
    playTrial(table, trial, {
      isOver: () => left < -work,
      watch(fight, step, last) {
        const [reads, lay, hurt] = [stopSpying(), lying, spies ? fields.filter(hasFallen) : []];
        const { player = [], rival = [] } = last?.decision ?? {};
        const hasChoice = sides.some((side) => new Set(last?.decision?.[side]).size > 1);
        const turn = { player, rival, choice: last?.turn.choice, hurt };
        fields = fieldsOf(fight, FIELDS_IN_FIGHT);
        left -= fields.length;
        lying = new Map();
        for (const field of fields) {
          const [{ path, value: list }, items] = [field, itemsOf(field)];
          if (items === undefined) continue;
          const pile = piles.get(path) ?? { path, layouts: [], varies: false };
          piles.set(path, pile);
          const was = lay.get(path);
          const isAfterChoice = hasChoice || Boolean(was?.isAfterChoice);
          const now: Lying = { list, items, cards: items.map(cardOf), layout: was?.layout, isAfterChoice };
          lying.set(path, now);
          const move = was && { ...moveOf(was, now, reads.get(path) ?? []), ...turn };
          if (move) now.layout?.moves.push(move);
          if (move && !move.isLaidAnew) continue;
          now.isAfterChoice = false;
          now.layout = items.length > 1 ? { trial, step, cards: now.cards, moves: [] } : undefined;
          if (now.layout === undefined) continue;
          pile.layouts.push(now.layout);
          pile.varies ||= !areSame(now.cards, pile.layouts[0].cards);
        }
        for (const [path, one] of spies ? lying : []) {
          if (piles.get(path)?.varies && Array.isArray(one.list)) one.stopSpying = spyOn(one.list);
        }
      },
    });
    stopSpying();
  }
  return [...piles.values()].filter(({ varies }) => varies);
}

export function movesOf({ layouts }: Pile): Move[] {
  return layouts.flatMap(({ moves }) => moves);
}

/** The list at a path, if there is one. */
export function cardsAt(fight: Fight, path: string): Card[] | undefined {
  const field = fieldsOf(fight, FIELDS_IN_FIGHT).find((other) => other.path === path);
  return field && itemsOf(field)?.map(cardOf);
}

export function areSame(a: readonly Card[], b: readonly Card[]): boolean {
  return a.length === b.length && a.every((card, place) => card.text === b[place].text);
}

/** The ends from which taking cards would explain a change. One card may have gone back in at the other end. */
export function endsTaken(before: readonly Card[], after: readonly Card[]): End[] {
  const isFromFront = (from: readonly Card[], to: readonly Card[]): boolean => {
    const taken = Math.max(1, from.length - to.length);
    const keeps = (gone: number): boolean =>
      from.length > gone && areSame(from.slice(gone), to.slice(0, from.length - gone));
    return to.length <= from.length && (keeps(taken) || (from.length > 3 && keeps(taken + 1)));
  };
  const isFrom = { front: isFromFront(before, after), back: isFromFront(before.toReversed(), after.toReversed()) };
  return (["front", "back"] as const).filter((end) => isFrom[end]);
}

/** A `Deck` has no order, whatever lists it keeps. */
function itemsOf({ value, holder }: Field): unknown[] | undefined {
  const isList = Array.isArray(value) || value instanceof Set || ArrayBuffer.isView(value) || typeof value === "string";
  const isIgnored = holder instanceof Deck || (typeof value === "string" && Array.isArray(holder));
  return isList && !isIgnored ? Array.from(value as Iterable<unknown>) : undefined;
}

function cardOf(item: unknown): Card {
  const values = isObject(item) ? fieldsOf(item, FIELDS_IN_CARD).map(({ value }) => value) : [item];
  const plain = values.filter((value) => !isObject(value) && typeof value !== "function");
  const parts = plain.map(String);
  const kind = isObject(item) ? (item.constructor?.name ?? "") : typeof item === "function" ? String(item) : "";
  const label = String(plain.find((value) => typeof value === "string") ?? plain[0]);
  return { text: kind + parts.join(), parts, label };
}

function moveOf(was: Lying, now: Lying, read: number[]): Omit<Move, Side | "choice" | "hurt"> {
  const before = was.items.map((item, place) => (isObject(item) ? cardOf(item) : was.cards[place]));
  // A list may be dealt from and replaced in one step.
  const rest = Array.isArray(was.list) ? was.list : was.items;
  const after = rest !== now.list && rest.length < before.length ? rest.map(cardOf) : now.cards;
  const differing = [...before.keys()].filter((place) => before[place].text !== after[place]?.text);
  const isBlank = (place: number): boolean => (now.items[place] ?? "") === "";
  const isInPlace = before.length === after.length && (differing.length === 1 || differing.every(isBlank));
  const edits = (isInPlace ? after : before).flatMap(({ text, parts }, place) => {
    const numbers = parts.filter((part, at) => part !== was.cards[place].parts[at] && /^-?\d/.test(part));
    return [was.cards, was.layout?.cards].some((cards) => cards?.[place]?.text === text) ? [] : { place, numbers };
  });
  const isUnmoved = rest.length === 0 || was.items.every((item, place) => item === rest[place]);
  const isLaidAnew = !isInPlace && endsTaken(before, now.cards).length === 0;
  return { before, after, edits, read: isUnmoved ? read : [], isLaidAnew, isAfterChoice: now.isAfterChoice };
}

function hasFallen({ value, holder, key }: Field): boolean {
  return typeof value === "number" && (holder instanceof Map ? holder.get(key) : Reflect.get(holder, `${key}`)) < value;
}

/** Notes which places of a list are read, under whatever name the game reaches it, until it is told to stop. */
function spyOn(list: unknown[]): () => number[] {
  const [items, places] = [[...list], new Set<number>()];
  for (const place of list.keys()) {
    const get = (): unknown => places.add(place) && items[place];
    const set = (item: unknown): void => void items.splice(place, 1, item);
    Reflect.defineProperty(list, place, { get, set, configurable: true });
  }
  return () => {
    for (const [place, value] of items.entries()) {
      if (Object.getOwnPropertyDescriptor(list, place)?.get)
        Object.defineProperty(list, place, { value, writable: true });
    }
    return [...places];
  };
}
