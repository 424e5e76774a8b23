// The rows of totals and averages under a table, which are no part of it.
import { FairfightError, quote } from "../base/error.js";
import { looksLikeNumber } from "./columns.js";
import type { DecimalMark } from "./sheet.js";

const SUMMARY =
  /^((grand |sub)?totals?|totaa?le?|sum(me|ma|a)?|somme|gesamt|averages?|avg|mean|median|st(d\.? ?)?dev|moyenne|mittelwert|durchschnitt|promedio|gemiddelde|итого|среднее|合計|平均):?$/i;
/** These may as well be units, so their numbers have to show what they are. */
const LEAST = /^(min(imum)?|lowest)[.:]?$/i;
const GREATEST = /^(max(imum)?|highest)[.:]?$/i;

/** How many of these rows, counted from the last, sum up the others. `placeOf` names a row's place in the file. */
export function countSummaries(rows: string[][], placeOf: (row: number) => string): number {
  const labels = rows.map((row) => row.find(Boolean) ?? "");
  const isLabel = (label: string): boolean => [SUMMARY, LEAST, GREATEST].some((words) => words.test(label));
  const table = rows.slice(0, Math.max(1, labels.findLastIndex((label) => !isLabel(label)) + 1));
  const below = rows.length - table.length;
  // Nobody names three units in a row so. Their numbers may be out of date.
  if (below > 2 && table.length > 1) return below;

  const extremes = rows.map((row, at) => (at < table.length ? 0 : countExtremes(labels[at], row, table)));
  const last = labels.findLastIndex((label, at) => at === 0 || !(SUMMARY.test(label) || extremes[at] > 0));
  if (below > 1 || extremes.at(-1) !== 1) return rows.length - 1 - last;
  throw new FairfightError(
    `${placeOf(rows.length - 1)}, is unclear: ${quote(labels.at(-1))} could be a unit, or sum up the rows above it.\n` +
      "Rename the unit, or delete the row.",
  );
}

/** How many numbers a row has, if each is its column's least or greatest, as its label says. Otherwise 0. */
function countExtremes(label: string, row: string[], table: string[][]): number {
  if (table.length < 2 || SUMMARY.test(label)) return 0;
  const extreme = LEAST.test(label) ? Math.min : Math.max;
  const columns = [...row.keys()].filter((at) => looksLikeNumber(row[at]));
  const isExtreme = (at: number): boolean =>
    ([".", ","] as const).some(
      (point) => roughly(row[at], point) === extreme(...table.map((cells) => roughly(cells[at] ?? "", point))),
    );
  return columns.every(isExtreme) ? columns.length : 0;
}

/** Columns aren't read yet, so neither is the decimal mark. */
function roughly(text: string, point: DecimalMark): number {
  return Number(text.replace(point === "." ? /[^\d.-]/g : /[^\d,-]/g, "").replace(",", "."));
}
