import { grouped } from "../base/error.js";
import { valuesByPattern } from "../state/fields.js";
import type { Codec } from "../state/rows/codec.js";

const MOST_FIELDS_NAMED = 4;
const MOST_WORDS_READ = 200_000;

/** A sentence that names the fields taking the most values among some saved fights. */
export function describeLargestFields(codec: Codec, rows: readonly Int32Array[]): string {
  const stride = Math.ceil(rows.reduce((words, row) => words + row.length, 0) / MOST_WORDS_READ);
  const seen = new Map<string, Set<string>>();
  const lists = new Set<string>();
  for (let index = 0; index < rows.length; index += stride) {
    for (const [field, values] of valuesByPattern(codec.load(rows[index]))) {
      seen.set(field, (seen.get(field) ?? new Set<string>()).add(String(values)));
      if (values.length > 1) lists.add(field);
    }
  }
  const largest = [...seen]
    .filter(([, values]) => values.size > 1)
    .sort(([, a], [, b]) => b.size - a.size)
    .slice(0, MOST_FIELDS_NAMED)
    .map(([field, values]) => ({ field, count: values.size, isList: lists.has(field) }));
  if (largest.length === 0) return "";
  const names = largest.map(
    ({ field, count, isList }) => `${field} (${grouped(count)} or more${isList ? " lists" : ""})`,
  );
  return [
    `The fields with the most values: ${names.join(", ")}.`,
    "If one only counts, such as a round number, make it a tally, or wrap it as in turn % 3.",
    ...(largest.some(({ isList }) => isList) ? ["If a list's order doesn't matter, sort it, or make it a Deck."] : []),
  ].join("\n");
}
