import { stringify } from "csv-stringify/sync";

/** Rows as a CSV file, in which no text runs as a formula. */
export function csvText(rows: unknown[][]): string {
  return stringify(rows, { escape_formulas: true, cast: { boolean: String } });
}
