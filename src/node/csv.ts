import Papa from "papaparse";

/** Papaparse's own escaping misses a text of several lines and the full-width signs, and adds needless quotes. */
const FORMULA = /^[=+\-@\t\r＝＋－＠]/;

/** Rows as a CSV file, in which no text runs as a formula. A number is left alone, negative or not. */
export function csvText(rows: unknown[][]): string {
  const asText = (cell: unknown): unknown => (typeof cell === "string" ? cell.replace(FORMULA, "'$&") : cell);
  const text = Papa.unparse(
    rows.map((row) => row.map(asText)),
    { newline: "\n" },
  );
  // A byte order mark in the first cell is the file's, and needs no quotes.
  return `${text.replace(/^"\ufeff(\w*)"/, "\ufeff$1")}\n`;
}
