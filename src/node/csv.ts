import Papa from "papaparse";

/** Papaparse's own pattern misses a text of several lines, and the full-width signs. */
const FORMULA = /^[=+\-@\t\r＝＋－＠]/;

/** Rows as a CSV file, in which no text runs as a formula. A number is left alone, negative or not. */
export function csvText(rows: unknown[][]): string {
  return `${Papa.unparse(rows, { escapeFormulae: FORMULA, newline: "\n" })}\n`;
}
