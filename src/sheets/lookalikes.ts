// A range such as 1-3, and the date that a spreadsheet makes of one, would read as a subtraction.
import { quote } from "../base/error.js";
import { objectToRange } from "../dice/notation/typed-range.js";

const IN_DIGITS = /^(\d{4}([-/.])\d\d?\2\d\d?|\d\d?([-/.])\d\d?\3(\d\d|\d{4}))([ T]\d\d?:.*)?$/;
const MONTH = /^(jan|ene|f[eé][bv]|m[aä]r|mrz|a[bpv]r|ma[iy]|ju[iln]|a[uo][gû]|ago|sep|o[ck]t|nov|d[eéi][cz])/i;

export function isDate(text: string): boolean {
  // As in 3-Jan and Jan-03.
  const [, after, before] = /^(?:\d\d?[-./ ]+(\p{L}+)\.?(?:[-./ ]+\d+)?|(\p{L}+)[-./]+\d+)$/u.exec(text) ?? [];
  return IN_DIGITS.test(text) || MONTH.test(after ?? before ?? "");
}

/** Why a cell is neither dice nor a number, if it is a range or a date. `label` names its place. */
export function objectToLookalike(text: string, label: string): string | undefined {
  if (!isDate(text)) return objectToRange(text, label);
  return (
    `${label} is a date, ${quote(text)}. A spreadsheet makes one of a range such as 1-3.\n` +
    "Type the cell again as dice, such as 1d3, or as a number."
  );
}
