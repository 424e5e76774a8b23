// Finds the table in a grid, among the titles, notes and empty rows that people put around it.
import { FairfightError, grouped, quote } from "../base/error.js";
import { LIMITS } from "../base/limits.js";
import { decimalMarkOf, kindOf, looksLikeNumber, readColumn } from "./columns.js";
import { readGrid } from "./grid.js";
import type { Sheet } from "./sheet.js";
import { countSummaries } from "./summaries.js";

/** Reads a .csv or .tsv file's text, as Excel and Google Sheets save it. `encoding` is from `decodeSheet`. */
export function readSheet(file: string, text: string, encoding?: string): Sheet {
  const { fields, ...written } = readGrid(file, text);
  const { headerAt, rowsAt, columnsAt } = findTable(file, fields);
  const headings = columnsAt.map((at) => fields[headerAt][at] || "name");
  const cellsOf = (at: number): string[] => rowsAt.map((row) => fields[row][at] ?? "");
  const placeOf = (row: number, column: number): string =>
    `${file}, row ${row + 1}, column ${letterOf(columnsAt[column])} (${headings[column]})`;

  const names = cellsOf(columnsAt[0]);
  const nameless = names.indexOf("");
  if (nameless >= 0) throw new FairfightError(`${placeOf(rowsAt[nameless], 0)} is empty, but it must name the row.`);
  rejectRepeat(headings, (column) => placeOf(headerAt, column));
  rejectRepeat(names, (row) => placeOf(rowsAt[row], 0));

  const point = decimalMarkOf(columnsAt.slice(1).flatMap(cellsOf));
  const read = columnsAt.map((at, column) =>
    readColumn(headings[column], cellsOf(at), {
      point,
      separator: written.separator,
      encoding,
      holdsNames: column === 0,
      labelOf: (row) => placeOf(rowsAt[row], column),
    }),
  );
  return {
    file,
    columns: read.map(({ column }) => column),
    rows: rowsAt.map((_, row) => read.map(({ cells }) => cells[row])),
    encoding,
    layout: { ...written, rowsAt, columnsAt },
  };
}

function findTable(file: string, fields: string[][]): { headerAt: number; rowsAt: number[]; columnsAt: number[] } {
  const filled = fields.map((row) => row.filter(Boolean).length);
  const headerAt = findHeader(file, fields, filled);
  const header = fields[headerAt];
  // A row with one cell, in a table of several columns, is a subtitle or a note.
  const fewest = filled[headerAt] > 2 ? 2 : 1;
  const isRow = (at: number): boolean => at > headerAt && filled[at] >= fewest && String(fields[at]) !== String(header);
  const rowsAt = [...fields.keys()].filter(isRow);
  if (rowsAt.length === 0) throw new FairfightError(`${file} has a row of headings, but no rows under it.`);
  const placeOf = (row: number): string => `${file}, row ${rowsAt[row] + 1}`;
  rowsAt.length -= countSummaries(
    rowsAt.map((at) => fields[at]),
    placeOf,
  );

  const overlong = rowsAt.find((at) => fields[at].slice(header.length).some(Boolean));
  if (overlong !== undefined) {
    throw new FairfightError(
      `${file}, row ${overlong + 1}, has more cells than row ${headerAt + 1} has headings.\n` +
        'Give each column a heading, and put quotes around a cell that holds the separator, as in "0,7".',
    );
  }
  // The corner above the names is often left empty.
  const corner = header.findIndex(Boolean) - 1;
  const namesRows = (at: number): boolean => {
    const cells = rowsAt.map((row) => fields[row][at] ?? "");
    return new Set(cells).size === cells.length && !cells.includes("") && kindOf(cells) === "text";
  };
  const columnsAt = [...header.keys()].filter((at) => header[at] !== "" || (at === corner && namesRows(at)));
  for (const [{ length }, most, what] of [
    [rowsAt, LIMITS.sheetRows, "rows"],
    [columnsAt, LIMITS.sheetColumns, "columns"],
  ] as const) {
    if (length > most)
      throw new FairfightError(`${file} has ${grouped(length)} ${what}. The limit is ${grouped(most)}.`);
  }
  // A column headed "name" goes first where the first holds a number or a faction.
  const named = columnsAt.findIndex((at) => header[at].toLowerCase() === "name");
  if (named > 0 && !namesRows(columnsAt[0])) columnsAt.unshift(...columnsAt.splice(named, 1));
  return { headerAt, rowsAt, columnsAt };
}

/** A title fills fewer cells than the table's rows do. So may the headings, where notes stand beside the table. */
function findHeader(file: string, fields: string[][], filled: number[]): number {
  const widths = filled.filter((count) => count > 1).sort((a, b) => a - b);
  const first = filled.findIndex((count) => count >= (widths[widths.length >> 1] ?? 1));
  if (first < 0) throw new FairfightError(`${file} is empty.`);
  const below = fields.slice(first + 1).filter((_, at) => filled[first + 1 + at] > 1);
  const holdsNumbers = (column: number): boolean => isMost(below, (row) => looksLikeNumber(row[column] ?? ""));
  const numeric = [...fields[first].keys()].slice(0, LIMITS.sheetColumns).filter(holdsNumbers);
  const isData = (at: number): boolean => isMost(numeric, (column) => looksLikeNumber(fields[at][column] ?? ""));
  if (!isData(first)) return first;
  const above = filled.findLastIndex((count, at) => at < first && count > 1 && !isData(at));
  if (above >= 0) return above;
  throw new FairfightError(`${file} has no headings. Put a row such as "name,hp,attack" above row ${first + 1}.`);
}

function isMost<Item>(items: Item[], holds: (item: Item) => boolean): boolean {
  return items.filter(holds).length > items.length / 2;
}

function rejectRepeat(names: string[], placeOf: (index: number) => string): void {
  const seen = new Set<string>();
  for (const [index, name] of names.entries()) {
    if (seen.has(name)) throw new FairfightError(`${placeOf(index)}: ${quote(name)} is there twice. Rename one.`);
    seen.add(name);
  }
}

/** A, B… Z, AA, AB… */
function letterOf(column: number): string {
  return (column < 26 ? "" : letterOf(Math.floor(column / 26) - 1)) + String.fromCharCode(65 + (column % 26));
}
