// Tells fighters in initiative order from cards. Cards are used up; fighters come round again, to act or be hurt.
import type { Field } from "../../state/fields.js";
import { ENOUGH, isWorn, type Use } from "./dealing.js";
import { type Move, movesOf, type Pile } from "./piles.js";

/** A step, and the card whose turn it was. */
type Turn = Move & { label: string };

export function isTurnOrder(pile: Pile, use: Use): boolean {
  const isHurtWaiting = (move: Move): boolean => move.edits.some(({ place }) => place !== (use(move)[0] ?? place));
  if (isWorn(pile) && movesOf(pile).some(isHurtWaiting)) return true;
  const runs = pile.layouts.map(({ trial, moves }) => ({ trial, turns: turnsOf(moves, use) }));
  const size = pile.layouts.reduce((most, { cards }) => Math.max(most, cards.length), 0);
  const byTrial = countBy(runs.flatMap(({ trial, turns }) => turns.map(() => trial)));
  if (![...byTrial.values()].some((count) => count > size)) return false;
  const turns = runs.flatMap((run) => run.turns);
  const choosers = ({ player, rival }: Move): string[] => [`${player.length > 1} ${rival.length > 1}`];
  if (countDecided(turns, choosers) > 0) return true;
  // A foe's deck of moves hurts one side or the other too, but it is shuffled again. A pair only says who starts.
  const hurtBy = ({ hurt }: Move) => hurt.filter(({ path }) => !path.startsWith(`${pile.path}[`));
  const pathsHurt = (move: Move): string[] => hurtBy(move).map(({ path }) => path);
  const isInSameOrder = runs.some((run) => run.turns.length > size);
  if (isInSameOrder && (size === 2 || isWorn(pile) || countDecided(turns, pathsHurt) > 1)) return true;
  // Else each must name something that gets hurt, or be its number, counted from 0.
  const names = new Set(movesOf(pile).flatMap(hurtBy).flatMap(namesOf));
  const words = new Set([...names].flatMap(wordsOf));
  const labels = [...new Set(turns.map(({ label }) => label))];
  return labels.every((label) => words.has(wordsOf(label)[0]) && !(Number(label) >= labels.length));
}

/** A card that lies in play for several steps has one turn. */
function turnsOf(moves: readonly Move[], use: Use): Turn[] {
  return moves
    .filter((move) => use(move).length > 0)
    .filter((move, index, used) => index === 0 || move.read.length === 0 || use(move)[0] !== use(used[index - 1])[0])
    .map((move) => ({ ...move, label: move.before[use(move)[0]].label }));
}

/** How many events the card decides: they never come on some card's turn, though by chance they often would. */
function countDecided(turns: readonly Turn[], eventsOf: (move: Move) => string[]): number {
  const labels = [...countBy(turns.map(({ label }) => label))];
  return [...countBy(turns.flatMap(eventsOf))].filter(([event, times]) => {
    const met = new Set(turns.filter((turn) => eventsOf(turn).includes(event)).map(({ label }) => label));
    return labels.some(([label, count]) => !met.has(label) && count * times >= ENOUGH.moves * turns.length);
  }).length;
}

function namesOf({ path, holder, key }: Field): string[] {
  return [path, ...(path === key ? [] : Object.values(holder).filter((value) => typeof value === "string"))];
}

function countBy<Key>(keys: readonly Key[]): Map<Key, number> {
  return keys.reduce((counts, key) => counts.set(key, (counts.get(key) ?? 0) + 1), new Map<Key, number>());
}

/** In lower case, with `heroHp` as two. */
function wordsOf(text: string): string[] {
  return (text.match(/\p{Lu}+(?!\p{Ll})|\p{Lu}?[\p{Ll}\p{Lo}]+|\d+/gu) ?? []).map((word) => word.toLowerCase());
}
