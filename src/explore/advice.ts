// Says what makes a game large, from a sample of its positions.
import { grouped } from "../base/error.js";
import { Deck } from "../dice/deck.js";
import type { Fight } from "../game/fight.js";
import { fieldsOf, textsOf } from "../state/fields.js";
import { isReference } from "../state/kinds.js";
import type { States } from "./states/states.js";

const MOST_FIELDS_NAMED = 4;
const MOST_FIELDS_WEIGHED = 20;
const MOST_WORDS_READ = 200_000;
const KEY_TRIALS = 50;

/** A field, through all the samples. A whole Deck is one, and so is the same field of each of a list's members. */
interface Column {
  readonly name: string;
  /** By sample: the number of its value. */
  readonly values: Int32Array;
  readonly numbers: Map<string, number>;
  /** That of a field with just one value at a time. */
  type?: string;
}

/** Names the fields that multiply the positions, with only such advice as could help with those. */
export function adviceOnSize({ codec, usesKey }: States, samples: readonly Int32Array[]): string {
  const stride = Math.ceil(samples.reduce((words, row) => words + row.length, 0) / MOST_WORDS_READ);
  const rows = samples.filter((_, index) => index % stride === 0);
  const fights = rows.map((row) => codec.load(row));
  const columns = columnsOf(fights).filter(
    ({ name, numbers }) => numbers.size > 1 && (!usesKey || isInKey(name, fights, (at) => codec.load(rows[at]))),
  );
  const named = independent(columns, fights.length).slice(0, MOST_FIELDS_NAMED);
  if (named.length === 0) return "";
  const counts = named.map(({ name, numbers }) => `${name} (${grouped(numbers.size)} or more)`);
  const lines = [`Of the fields that multiply the positions, these have the most values: ${counts.join(", ")}.`];
  if (named.some(({ type }) => type === "number"))
    lines.push("If a number only counts, as of rounds, make it a tally, or wrap it as in turn % 3.");
  if (named[0].type === "string") lines.push(`If ${named[0].name} only tells the story, use say in its place.`);
  const unsorted = unsortedLists(fights).find((list) => named.some(({ name }) => `${name}[]`.startsWith(`${list}[]`)));
  if (unsorted !== undefined) lines.push(`If the order of ${unsorted} doesn't matter, sort it, or make it a Deck.`);
  return lines.join("\n");
}

function columnsOf(fights: readonly Fight[]): Column[] {
  const columns = new Map<string, Column>();
  for (const [at, fight] of fights.entries()) {
    const held = new Map<string, unknown[]>();
    const decks: string[] = [];
    for (const { pattern, value } of fieldsOf(fight)) {
      if (value instanceof Deck) decks.push(pattern);
      if (isReference(value)) continue;
      const name = decks.find((deck) => pattern.startsWith(`${deck}.`)) ?? pattern;
      (held.get(name) ?? held.set(name, []).get(name))?.push(value);
    }
    for (const [pattern, values] of held) {
      const name = pattern.replace(/(\[\])+$/, "");
      const column: Column = columns.get(name) ?? { name, values: new Int32Array(fights.length), numbers: new Map() };
      const text = values.map(String).join();
      column.values[at] = numberIn(column.numbers, text);
      if (!pattern.includes("[]") && !decks.includes(pattern)) column.type = typeof values[0];
      columns.set(name, column);
    }
  }
  return [...columns.values()];
}

/**
 * Leaves out each field that the others already tell, as a list of rolls tells the turn: without it, no two samples
 * become one. Gives the rest, from the one with the most values.
 */
function independent(columns: readonly Column[], samples: number): Column[] {
  const positionsBy = (some: readonly Column[]): number =>
    new Set(Array.from({ length: samples }, (_, at) => some.map(({ values }) => values[at]).join())).size;
  let kept = columns.toSorted((a, b) => b.numbers.size - a.numbers.size).slice(0, MOST_FIELDS_WEIGHED);
  const positions = positionsBy(kept);
  for (const column of kept.toReversed()) {
    const others = kept.filter((other) => other !== column);
    if (positionsBy(others) === positions) kept = others;
  }
  return kept;
}

/** Whether giving a fight the field from another ever changes its key. */
function isInKey(name: string, fights: readonly Fight[], copyOf: (at: number) => Fight): boolean {
  const field = name.split(/[.[]/)[0] as keyof Fight;
  return fights.slice(0, KEY_TRIALS).some((fight, at) => {
    try {
      const other = fights[Math.floor(((KEY_TRIALS - at - 0.5) * fights.length) / KEY_TRIALS)];
      return Object.assign(copyOf(at), { [field]: other[field] }).key?.() !== fight.key?.();
    } catch {
      return true;
    }
  });
}

/** The lists in which the same two members come both ways round, as they never do under any sorting. */
function unsortedLists(fights: readonly Fight[]): string[] {
  const [pairs, unsorted] = [new Set<string>(), new Set<string>()];
  for (const fight of fights) {
    for (const { pattern, value, holder } of fieldsOf(fight)) {
      if (!Array.isArray(value) || holder instanceof Deck || unsorted.has(pattern)) continue;
      const members = value.map((member) => String([...textsOf(member)]));
      for (let at = 1; at < members.length; at++) {
        const [first, second] = [members[at - 1], members[at]];
        if (first !== second && pairs.has(`${pattern}\n${second}\n${first}`)) unsorted.add(pattern);
        pairs.add(`${pattern}\n${first}\n${second}`);
      }
    }
  }
  return [...unsorted];
}

/** Counting from 1, which leaves 0 for a field that is missing. */
function numberIn(numbers: Map<string, number>, text: string): number {
  return numbers.get(text) ?? numbers.set(text, numbers.size + 1).size;
}
