import { quote } from "../base/error.js";
import type { Rules, RuleValues } from "../rules/rule.js";
import type { Sheet } from "../sheets/sheet.js";
import { describeValues } from "./rule.js";

/** The units that have the same columns. */
export interface UnitTable {
  columns: { name: string; isNumber: boolean }[];
  /** `cells` are the names of rules, one for each column. */
  rows: { name: string; cells: string[] }[];
}

/** The cells among a game's rules, laid out as their sheets are. */
export function unitTables(declared: Rules): UnitTable[] {
  const units: UnitTable[] = [];
  for (const [name, { cell, kind }] of Object.entries(declared)) {
    if (cell === undefined) continue;
    if (units.at(-1)?.rows[0].name !== cell.row) units.push({ columns: [], rows: [{ name: cell.row, cells: [] }] });
    units.at(-1)?.columns.push({ name: cell.column, isNumber: ["integer", "number", "chance"].includes(kind) });
    units.at(-1)?.rows[0].cells.push(name);
  }
  const tables = new Map<string, UnitTable>();
  for (const { columns, rows } of units) {
    const key = JSON.stringify(columns);
    if (!tables.has(key)) tables.set(key, { columns, rows: [] });
    tables.get(key)?.rows.push(...rows);
  }
  return [...tables.values()];
}

/** How to name a cell on the command line. */
export function describeCells(declared: Rules): string {
  const cells = Object.entries(declared).filter(([, { cell }]) => cell !== undefined);
  const [name, { cell, value }] = cells.find(([, { kind }]) => kind === "integer") ?? cells[0];
  const setting = /^[\w.]+$/.test(name) ? `${name}=${value}` : `"${name}=${value}"`;
  return `Each cell is a rule too, as in --set ${setting} or --vary "*.${cell?.column}".`;
}

/** For a sheet that was just written: the changed values that it has no cell for, if any. */
export function describeUnheld(declared: Rules, values: RuleValues, isHeld: (name: string) => boolean): string {
  const rest = Object.entries(values).filter(([name, value]) => !isHeld(name) && value !== declared[name].value);
  const settings = describeValues(declared, Object.fromEntries(rest));
  return settings && `A sheet holds only its cells. These figures also need ${settings}.`;
}

/** Only Unicode says how its letters are stored. Of any other file that is a guess, which its author can judge. */
export function describeGuess({ file, encoding, columns, rows }: Sheet): string | undefined {
  if (encoding === undefined || encoding.startsWith("UTF")) return undefined;
  const sample = [...rows.flat(), ...columns.map(({ name }) => name)].find((cell) => /\P{ASCII}/u.test(String(cell)));
  return sample === undefined
    ? undefined
    : `${file} was read as ${encoding}, which gives ${quote(sample)}. If that is misspelt, save it as "CSV UTF-8".`;
}
