// Text → a grid of fields, whatever separates them.
import Papa from "papaparse";
import { FairfightError, grouped } from "../base/error.js";
import { LIMITS } from "../base/limits.js";
import { FORMULA, type Layout, rejectWorkbook } from "./sheet.js";

export interface Grid extends Omit<Layout, "rowsAt" | "columnsAt"> {
  /** What each of the `lines`' fields says. */
  fields: string[][];
}

const SEPARATORS = ["\t", ";", ","];
const LINES_SAMPLED = 200;

export function readGrid(file: string, whole: string): Grid {
  rejectUnreadable(file, whole);
  const [opening, stated] = /^\ufeff*(?:"?sep=(.)"?(?:\r\n?|\n))?/i.exec(whole) as string[];
  const text = whole.slice(opening.length).replace(/\r\n?/g, "\n");
  const separator = stated ?? SEPARATORS.toSorted((a, b) => regularity(text, b) - regularity(text, a))[0];
  const { data, errors } = Papa.parse<string[]>(text, { delimiter: separator, newline: "\n" });
  if (errors.length > 0) {
    throw new FairfightError(
      `${file}, row ${Number(errors[0].row) + 1}: a cell opens with a quote and doesn't end with one.\n` +
        'Put the whole cell in quotes, and double each quote inside it, as in "the ""Red"" Knight".',
    );
  }
  const lineEnd = /\r\n?|\n/.exec(whole.replace(/"[^"]*"/g, ""))?.[0] ?? "\n";
  return {
    opening,
    separator,
    lineEnd,
    lines: asWritten(text, data, separator),
    fields: data.map((row) => row.map(meaningOf)),
  };
}

function rejectUnreadable(file: string, text: string): void {
  rejectWorkbook(file, text);
  if (text.length > LIMITS.sheetBytes) {
    throw new FairfightError(`${file} is too large for a sheet: over ${grouped(LIMITS.sheetBytes)} bytes.`);
  }
  const damaged = text.split(/\r\n?|\n/).findIndex((line) => line.includes("\ufffd") || line.includes("\0"));
  if (damaged >= 0) {
    throw new FairfightError(
      `${file}, row ${damaged + 1}: this is not UTF-8 text, so its letters can't be told for sure.\n` +
        'Save it again as "CSV UTF-8".',
    );
  }
}

/** How many fields lie in rows of one width. (papaparse's own guess is misled by titles and decimal commas.) */
function regularity(text: string, delimiter: string): number {
  const fields = new Map<number, number>();
  for (const { length } of Papa.parse<string[]>(text, { delimiter, newline: "\n", preview: LINES_SAMPLED }).data) {
    if (length > 1) fields.set(length, (fields.get(length) ?? 0) + length);
  }
  // Where nothing tells, the commonest separator is the one to write back.
  return Math.max(delimiter === "," ? 1 : 0, ...fields.values());
}

/** Finds each parsed field in the text again. */
function asWritten(text: string, rows: string[][], separator: string): string[][] {
  let start = 0;
  return rows.map((row) =>
    row.map((field, index) => {
      const length = text[start] === '"' ? field.replaceAll('"', '""').length + 2 : field.length;
      const found = text.indexOf(index < row.length - 1 ? separator : "\n", start + length);
      const written = text.slice(start, found < 0 ? undefined : found);
      start += written.length + 1;
      return written;
    }),
  );
}

function meaningOf(field: string): string {
  const text = field
    .replace(/[\u200b\ufeff]/g, "")
    .replaceAll("\u00a0", " ")
    .normalize()
    .trim();
  return text.startsWith("'") && FORMULA.test(text) ? text.slice(1) : text;
}
