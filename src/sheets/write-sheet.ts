import { FairfightError, quote } from "../base/error.js";
import { parseNumber } from "../base/values.js";
import { decodeSheet, encodeSheet } from "./encoding.js";
import { readSheet } from "./read-sheet.js";
import { type Cell, type Column, FORMULA, type Layout, type Sheet } from "./sheet.js";

/**
 * The sheet's file with these rows, which is sure to read back as them. Every other byte stays as it was, but for the
 * separator if a .csv is to be saved as a .tsv `file`, or the other way round.
 */
export async function writeSheet(sheet: Sheet, rows: readonly Cell[][], file = sheet.file): Promise<Uint8Array> {
  let fault: string | undefined;
  // A changed cell may have been all that told whether another's 1,125 is over a thousand. Then 900.0 tells it.
  for (const showsPoint of [false, true]) {
    const bytes = await encodeSheet({ text: textOf(sheet, rows, file, showsPoint), encoding: sheet.encoding });
    fault = await findMisreading(file, bytes, rows);
    if (fault === undefined) return bytes;
  }
  throw new FairfightError(`Can't write ${file}, since it would not read back the same. ${fault}`);
}

async function findMisreading(file: string, bytes: Uint8Array, rows: readonly Cell[][]): Promise<string | undefined> {
  try {
    const { text, encoding } = await decodeSheet(file, bytes);
    const read = readSheet(file, text, encoding);
    const stranger = read.rows[rows.length];
    if (stranger !== undefined) return `The row ${quote(stranger[0])} would no longer be seen to sum up the others.`;
    for (const [row, cells] of rows.entries()) {
      const at = cells.findIndex((cell, column) => cell !== read.rows[row]?.[column]);
      if (at >= 0) return `In the row ${quote(cells[0])}, ${quote(cells[at])} would be ${quote(read.rows[row]?.[at])}.`;
    }
    return undefined;
  } catch (error) {
    if (error instanceof FairfightError) return error.message;
    throw error;
  }
}

function textOf(sheet: Sheet, rows: readonly Cell[][], file: string, showsPoint: boolean): string {
  const own = sheet.layout ?? plainLayout(sheet);
  const isTsv = (name: string): boolean => /\.tsv$/i.test(name);
  const layout = isTsv(file) === isTsv(sheet.file) ? own : separatedBy(isTsv(file) ? "\t" : ",", own);
  const { opening, separator, lineEnds, lines, rowsAt, columnsAt } = layout;
  const written = lines.map((line) => [...line]);
  for (const [row, cells] of rows.entries()) {
    for (const [index, cell] of cells.entries()) {
      if (cell === sheet.rows[row][index]) continue;
      const old = lines[rowsAt[row]][columnsAt[index]] ?? "";
      const text = spell(cell, sheet.columns[index], old.replace(/^"|"\s*$/g, ""), showsPoint);
      written[rowsAt[row]][columnsAt[index]] = asField(text, separator, old.startsWith('"'));
    }
  }
  return opening + written.map((line, at) => line.join(separator) + lineEnds[at]).join("");
}

function spell(cell: Cell, column: Column, old = "", showsPoint = false): string {
  if (typeof cell === "number") return spellNumber(cell, column, old, showsPoint);
  if (typeof cell === "boolean") return (column.words ?? ["TRUE", "FALSE"])[cell ? 0 : 1];
  return FORMULA.test(cell) && !/^-\d+$/.test(cell) ? `'${cell}` : cell;
}

/** As the old cell was spelt: its percent or currency sign, its thousands, its decimals and their mark. */
function spellNumber(cell: number, { point = "." }: Column, old: string, showsPoint: boolean): string {
  const [, before = "", digits = "", after = ""] = /^([\s\p{Sc}]*)(.*?)([\s%\p{Sc}]*)$/su.exec(old) ?? [];
  const [mantissa, exponent] = cell.toExponential().split("e");
  const percent = Number(`${mantissa}e${Number(exponent) + 2}`);
  // No percent gives the last digit of some fractions.
  const isPercent = after.includes("%") && parseNumber(`${percent}%`) === cell;
  const number = isPercent ? percent : cell;
  // Only zeros at its end show that a number was padded.
  const places = digits.endsWith("0") ? (digits.split(point)[1]?.length ?? 0) : 0;
  const padded = number.toFixed(Math.max(places, Number(showsPoint)));
  // One zero more keeps 1.125 from reading as over a thousand.
  const text = (Number(padded) === number ? padded : String(number)).replace(/^-?[1-9]\d{0,2}\.\d{3}$/, "$&0");
  const [whole, ...decimals] = text.split(".");
  const thousands = /^[+-]?\d{1,3}([.,'’\s])\d{3}/.exec(digits.split(point)[0])?.[1] ?? "";
  const spelt = [whole.replace(/\B(?=(\d{3})+$)/g, thousands), ...decimals].join(point);
  return before + spelt + (isPercent || !after.includes("%") ? after : "");
}

function asField(text: string, separator: string, isQuoted = false): string {
  return isQuoted || text.includes(separator) || /["\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

function separatedBy(separator: string, layout: Layout): Layout {
  const lines = layout.lines.map((line) =>
    line.map((field) => (field.startsWith('"') ? field : asField(field, separator))),
  );
  return { ...layout, opening: layout.opening.replace(/[^\ufeff]/g, ""), separator, lines };
}

function plainLayout({ columns, rows }: Sheet): Layout {
  const lines = [columns.map(({ name }) => name), ...rows].map((cells) =>
    cells.map((cell, at) => asField(spell(cell, columns[at]), ",")),
  );
  return {
    opening: "",
    separator: ",",
    lineEnds: lines.map(() => "\n"),
    lines,
    rowsAt: rows.map((_, row) => row + 1),
    columnsAt: [...columns.keys()],
  };
}
