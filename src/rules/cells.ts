// The cells of a game's sheets, each of which is a rule: "Knight.hp".
import { FairfightError, quote } from "../base/error.js";
import { findName, findNames, matchName } from "../base/names.js";
import { type Roster, settleSheets } from "./roster.js";
import { MEMBERS, ROSTER, type Rule, type Rules } from "./rule.js";

/** How many times under its column's least value a cell is searched, and over its greatest. */
const REACH = 3;

/** A game's rules, followed by one for each cell of its units, and of any other sheet that its files import. */
export function withCells<R extends Rules>(declared: R): R {
  const named = rostersOf(declared);
  const others = settleSheets().filter((roster) => !named.includes(roster));
  const rosters = [...named, ...setApart(others, named, declared)];
  if (rosters.length === 0) return declared;
  const rules = new Map(Object.entries(declared));
  for (const roster of rosters) {
    for (const { name, row, column, written, isFixed } of roster.slots) {
      if (rules.has(name) && rules.get(name)?.value !== written) {
        throw new FairfightError(`defineGame: two rules are called ${quote(name)}. Rename one ${quote(row)}.`);
      }
      const cell = { row, column: column.name, ...(isFixed && { isFixed }) };
      const range = column.kind === "chance" ? { min: 0, max: 1 } : {};
      const rule = { kind: column.kind, value: written, ...range, cell, [ROSTER]: roster };
      if (!rules.has(name)) rules.set(name, Object.freeze(rule));
    }
  }
  return Object.fromEntries(rules) as R;
}

/** Where a sheet's cells have the names of other rules, its file's name goes in front: "bosses 1.hp". */
function setApart(sheets: Roster[], named: Roster[], declared: Rules): Roster[] {
  // A list of units that the game made from a sheet while loading stands for that sheet.
  const listed = new Set(named.flatMap(({ sheet, slots }) => (sheet.layout ? [] : slots.map(({ row }) => row))));
  const kept = sheets.filter(({ slots }) => !slots.some(({ row, isFixed }) => isFixed && listed.has(row)));
  const clashes = (roster: Roster): boolean => {
    const others = [...named, ...kept].flatMap((other) =>
      other === roster ? [] : other.slots.map(({ name }) => name),
    );
    const taken = new Set([...Object.keys(declared), ...others].map((name) => name.toLowerCase()));
    return roster.slots.some(({ name }) => taken.has(name.toLowerCase()));
  };
  const words: string[] = [];
  for (const roster of kept.filter(clashes)) {
    const stem = roster.sheet.file.replace(/^.*[\\/]|\.\w+$/g, "");
    words.push(words.includes(stem) ? `${stem}${words.length + 1}` : stem);
    roster.qualify(words[words.length - 1]);
  }
  return kept;
}

export function rostersOf(declared: Rules): Roster[] {
  const rosters = new Set<Roster>();
  for (const rule of Object.values(declared)) {
    for (const { roster } of rule?.[MEMBERS]?.values() ?? []) rosters.add(roster);
    if (rule?.[ROSTER]) rosters.add(rule[ROSTER]);
  }
  return [...rosters];
}

/** The cells that have been read since this was last called. */
export function takeCellReads(declared: Rules): string[] {
  return rostersOf(declared).flatMap((roster) => roster.takeReads());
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

/** Like `findRule`, but "*.hp" is a column, "Boss *.hp" a part of one, and "Knight.*" a row's numbers and dice. */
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
  const hasUnits = Object.values(declared).some(({ kind }) => kind === "unit");
  const pick = (among: typeof cells, word: string, part: "row" | "column"): typeof cells => {
    const known = [...new Set(among.map((cell) => cell[part]))];
    const picked = new Set(findNames(word, known, part === "row" && hasUnits ? "unit" : part));
    return among.filter((cell) => picked.has(cell[part]));
  };
  const rows = pick(cells, typedRow, "row");
  const amounts = rows.filter(({ kind }) => kind !== "text" && kind !== "flag");
  return pick(typedColumn.includes("*") ? amounts : rows, typedColumn, "column").map((cell) => cell.name);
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

function columnOf(declared: Rules, { cell, kind, [ROSTER]: roster }: Rule): number[] {
  const others = Object.values(declared).filter(
    (rule) => rule[ROSTER] === roster && rule.cell?.column === cell?.column && rule.kind === kind,
  );
  return others.map(({ value }) => Number(value));
}

/** Refuses to change a cell that the game has already made something of. */
export function requireChangeable(name: string, { cell }: Rule): void {
  if (!cell?.isFixed) return;
  throw new FairfightError(
    `${name} can't be changed here: the game's file reads it while loading, and keeps what it made of it.\n` +
      "Keep the sheet's rows as they are, and read their cells in start.",
  );
}
