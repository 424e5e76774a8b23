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
  const fields = data.map((row) => row.map(meaningOf));
  return { opening, separator, ...asWritten(whole.slice(opening.length), data, separator), fields };
}

function rejectUnreadable(file: string, text: string): void {
  rejectWorkbook(file, text);
  if (text.length > LIMITS.sheetBytes) {
    throw new FairfightError(`${file} is too large for a sheet: over ${grouped(LIMITS.sheetBytes)} bytes.`);
  }
  const damaged = text.split(/\r\n?|\n/).findIndex((line) => line.includes("\ufffd") || line.includes("\0"));
  if (damaged >= 0) {
    throw new FairfightError(
      `${file}, row ${damaged + 1}: some letters can't be told for sure.\nSave it again as "CSV UTF-8".`,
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

/** Finds each parsed field in the text again, and how each line ends. */
function asWritten(text: string, rows: string[][], separator: string): Pick<Layout, "lines" | "lineEnds"> {
  const others = `[^\\u{${separator.charCodeAt(0).toString(16)}}\\r\\n]*`;
  const field = new RegExp(`((?:"[^"]*(?:""[^"]*)*")?${others})(\\r\\n|.|$)`, "suy");
  const found = rows.map((row) => row.map(() => field.exec(text) as string[]));
  return {
    lines: found.map((row) => row.map(([, written]) => written)),
    lineEnds: found.map((row) => row[row.length - 1][2]),
  };
}

function meaningOf(field: string): string {
  const text = field
    .replace(/[\u200b\ufeff]/g, "")
    .replaceAll("\u00a0", " ")
    .normalize()
    .trim();
  return text.startsWith("'") && FORMULA.test(text) ? text.slice(1) : text;
}
