// The cells of a game's units, each of which is a rule: "Knight.hp".
import { FairfightError, quote } from "../base/error.js";
import { findName, matchName } from "../base/names.js";
import { writeSheet } from "../sheets/write-sheet.js";
import { cellName, type Roster, takeEarlyReads } from "./roster.js";
import { MEMBERS, type Rule, type Rules, type RuleValues } from "./rule.js";

/** How many times under its column's least value a cell is searched, and over its greatest. */
const REACH = 3;

/** A game's rules, followed by one for each cell of its units. */
export function withCells<R extends Rules>(declared: R): R {
  const readEarly = takeEarlyReads();
  const rosters = rostersOf(declared);
  if (rosters.length === 0) return declared;
  const rules = new Map(Object.entries(declared));
  for (const { name, row, column, written } of rosters.flatMap(({ slots }) => slots)) {
    if (rules.has(name) && rules.get(name)?.value !== written) {
      throw new FairfightError(`defineGame: two rules are called ${quote(name)}. Rename one ${quote(row)}.`);
    }
    const cell = { row, column: column.name, ...(readEarly.has(name) && { isFixed: true as const }) };
    const range = column.kind === "chance" ? { min: 0, max: 1 } : {};
    if (!rules.has(name)) rules.set(name, Object.freeze({ kind: column.kind, value: written, ...range, cell }));
  }
  return Object.fromEntries(rules) as R;
}

export function rostersOf(declared: Rules): Roster[] {
  const members = Object.values(declared).flatMap((rule) => [...(rule?.[MEMBERS]?.values() ?? [])]);
  return [...new Set(members.map(({ roster }) => roster))];
}

/** The rules that the game declares itself. */
export function withoutCells(declared: Rules): Rules {
  return Object.fromEntries(Object.entries(declared).filter(([, { cell }]) => cell === undefined));
}

/** The proper name of one rule or cell. */
export function findRule(typed: string, declared: Rules): string {
  if (Object.hasOwn(declared, typed)) return typed;
  const name = matchName(String(typed), Object.keys(declared));
  if (name !== undefined) return name;
  const [found] = findRules(typed, declared);
  if (!String(typed).includes("*")) return found;
  throw new FairfightError(`${quote(typed)} names several cells. Name one, as in ${found}.`);
}

/** Like `findRule`, but "*.hp" is a column, and "Knight.*" the numbers and dice of a row. */
export function findRules(typed: string, declared: Rules): string[] {
  const name = matchName(String(typed), Object.keys(declared));
  if (name !== undefined) return [name];
  const cells = Object.entries(declared).flatMap(([name, { cell, kind }]) => (cell ? { ...cell, name, kind } : []));
  const [, typedRow, typedColumn] = /^(.+)\.([^.]+)$/s.exec(typed) ?? [];
  if (cells.length === 0 || typedRow === undefined) {
    const { row, column } = cells.find((cell) => matchName(String(typed), [cell.column])) ?? {};
    if (row === undefined) return [findName(typed, Object.keys(withoutCells(declared)), "rule")];
    throw new FairfightError(
      `${column} is a column. Name a cell, as in ${row}.${column}, or vary them all: "*.${column}".`,
    );
  }
  const pick = (among: typeof cells, word: string, part: "row" | "column"): typeof cells => {
    const known = findName(word, [...new Set(among.map((cell) => cell[part]))], part === "row" ? "unit" : part);
    return among.filter((cell) => cell[part] === known);
  };
  const rows = typedRow.trim() === "*" ? cells : pick(cells, typedRow, "row");
  const amounts = rows.filter(({ kind }) => kind !== "text" && kind !== "flag");
  return (typedColumn.trim() === "*" ? amounts : pick(rows, typedColumn, "column")).map((cell) => cell.name);
}

/** A rule, for where we choose its values: a cell isn't taken below 0, or down to it, unless its column goes there. */
export function withFloor(declared: Rules, name: string): Rule {
  const rule = declared[name];
  if (rule.cell === undefined || (rule.kind !== "integer" && rule.kind !== "number")) return rule;
  const least = Math.min(...columnOf(declared, rule));
  return least < 0 ? rule : { ...rule, min: least > 0 && rule.kind === "integer" ? 1 : 0 };
}

/** A rule, for a search among all the units: a cell stays near the values that its column has. */
export function withinColumn(declared: Rules, rule: Rule): Rule {
  if (rule.cell === undefined || (rule.kind !== "integer" && rule.kind !== "number")) return rule;
  const column = columnOf(declared, rule);
  const [least, most] = [Math.min(...column), Math.max(...column)];
  if (rule.min === undefined || most === 0) return rule;
  const min = rule.kind === "integer" ? Math.floor(least / REACH) : Number((least / REACH).toPrecision(1));
  return { ...rule, min: Math.max(rule.min, min), max: Number((REACH * most).toPrecision(12)) };
}

function columnOf(declared: Rules, { cell, kind }: Rule): number[] {
  const others = Object.values(declared).filter((rule) => rule.cell?.column === cell?.column && rule.kind === kind);
  return others.map(({ value }) => Number(value));
}

/** Refuses to change a cell that the game has already made something of. */
export function requireChangeable(name: string, { cell }: Rule): void {
  if (!cell?.isFixed) return;
  throw new FairfightError(
    `${name} can't be changed here: the game's file reads it while loading, and keeps what it made of it.\n` +
      "Hand the sheet's rows to rule.unit as they are, and work out what depends on them in start.",
  );
}

/** The text of each sheet that holds the game's units, with these values in its cells. */
export function sheetsWith(declared: Rules, values: RuleValues): { file: string; text: string }[] {
  return rostersOf(declared).map((roster) => ({ file: roster.sheet.file, text: sheetWith(roster, values) }));
}

/** The same for one sheet, to be saved as `file`. */
export function sheetWith({ sheet }: Roster, values: RuleValues, file = sheet.file): string {
  const rows = sheet.rows.map((cells) =>
    cells.map((cell, at) => values[cellName(cells[0], sheet.columns[at].name)] ?? cell),
  );
  return writeSheet(sheet, rows, file);
}
