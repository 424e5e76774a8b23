// What the person is shown before a decision: a row for each field of their view, of the game's `showTable`, or else
// of the fight.
import { isObject } from "../base/collections.js";
import { Deck } from "../dice/deck.js";
import type { Fight } from "../game/fight.js";
import { entriesOf } from "../state/fields.js";
import { kindOf } from "../state/kinds.js";

export type Table = [name: string, text: string][];

/** Whether to leave out the field at a path, such as `rival.hand`. */
export type FieldFilter = (path: string, value: unknown) => boolean;

export function viewTable(view: unknown): Table {
  return rowsOf(isObject(view) && !Array.isArray(view) ? view : { view }, () => false, []);
}

/** Cut short where a fight is large, as it was not written to be shown. */
export function fieldsTable(fight: Fight, isLeftOut: FieldFilter): Table {
  let fields = 0;
  // Objects that hold each other can be reached by very many paths.
  const isPastCount = (path: string): boolean => /[.[]/.test(path) && ++fields > MOST.fields;
  const rows = rowsOf(fight, (path, value) => isLeftOut(path, value) || isPastCount(path), [fight]);
  const shown: Table = rows
    .slice(0, MOST.rows)
    .map(([name, text]) => [name, text.length > MOST.letters ? `${text.slice(0, MOST.letters)}…` : text]);
  return rows.length > MOST.rows ? [...shown, ["…", `and ${rows.length - MOST.rows} more`]] : shown;
}

export function tableLines(table: Table): string[] {
  const width = Math.max(...table.map(([name]) => name.length));
  return table.flatMap(([name, text]) =>
    text.split("\n").map((line, index) => `  ${(index === 0 ? name : "").padEnd(width)}  ${line}`),
  );
}

const MOST = { rows: 16, letters: 120, fields: 5000, digits: 7 };

function rowsOf(object: object, isLeftOut: FieldFilter, holders: readonly object[], above = ""): Table {
  return entriesOf(object).flatMap(([key, value]): Table => {
    const name = isObject(key) ? "…" : String(key);
    const path = typeof key === "string" ? `${above}${above && "."}${key}` : `${above}[${name}]`;
    if (typeof value === "function" || holders.includes(value as object) || isLeftOut(path, value)) return [];
    // A list keeps its empty places, as they may be the squares of a board.
    if (value === undefined || value === null || value === "") return typeof key === "string" ? [] : [[name, "-"]];
    if (!isObject(value)) return [[name, textOf(value)]];
    const isList = value instanceof Deck || ["list", "set"].includes(kindOf(value).name);
    const parts = rowsOf(value instanceof Deck ? [...value] : value, isLeftOut, [...holders, value], path);
    if (parts.length === 0) return isList ? [[name, "none"]] : [];
    const texts = parts.map(([part, each]) => (isList ? each : `${part} ${each}`));
    const text = (value instanceof Deck ? counted(texts) : texts).join(", ");
    return [[name, above === "" ? text : `(${text})`]];
  });
}

function textOf(value: unknown): string {
  if (typeof value === "boolean") return value ? "yes" : "no";
  const isFraction = typeof value === "number" && !Number.isInteger(value);
  return String(isFraction ? Number(value.toPrecision(MOST.digits)) : value);
}

/** "Guard ×2", "Slash". */
function counted(cards: readonly string[]): string[] {
  const counts = new Map<string, number>();
  for (const card of cards) counts.set(card, (counts.get(card) ?? 0) + 1);
  return [...counts].map(([card, count]) => (count > 1 ? `${card} ×${count}` : card));
}
