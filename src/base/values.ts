// The one parser for values as people type them, in flags, prompts, rules files and the browser.
// `label` names the value in messages.
import { FairfightError, quote } from "./error.js";

/** Reads `0.2`, `.2`, `0,2`, `2e-1`, `20%`, `1/5`, `1 in 5` and `1,000,000`. */
export function parseNumber(typed: string | number, label = "The value"): number {
  const value = typeof typed === "string" ? readText(typed, label) : typed;
  if (!Number.isFinite(value)) throw new FairfightError(`${label} must be a number, not ${quote(typed)}.`);
  return value === 0 ? 0 : value;
}

export function parseInteger(typed: string | number, label = "The value"): number {
  // Half the world writes a thousand as 1.000.
  if (typeof typed === "string" && /^[+-]?[1-9]\d{0,2}\.\d{3}$/.test(tidy(typed))) throw ambiguous(tidy(typed), label);
  const value = parseNumber(typed, label);
  if (!Number.isInteger(value)) throw new FairfightError(`${label} must be a whole number, not ${quote(typed)}.`);
  if (!Number.isSafeInteger(value)) throw new FairfightError(`${label} is too large: ${quote(typed)}.`);
  return value;
}

/** A number of games, say, which is never a decimal or a list: here `100,000` can mean only one thing. */
export function parseCount(typed: string, label = "The value"): number {
  return parseInteger(typed.replace(/^([1-9]\d{0,2}),(\d{3})$/, "$1$2"), label);
}

export function parseChance(typed: string | number, label = "The value"): number {
  // No chance is thousands of percent, so the comma of 33,333% is a decimal point.
  const value = parseNumber(
    typeof typed === "string" ? typed.replace(/^(\s*\d\d?),(?=\d{3}\s*%)/, "$1.") : typed,
    label,
  );
  if (value >= 0 && value <= 1) return value;
  const isBareNumber = !/[%/]|in|of/i.test(String(typed));
  const mend = isBareNumber && value > 1 && value <= 100 ? ` Did you mean ${value}%?` : "";
  throw new FairfightError(`${label} must be a chance from 0 to 1 (0% to 100%), not ${quote(typed)}.${mend}`);
}

export function parseFlag(typed: string | number | boolean, label = "The value"): boolean {
  const word = tidy(String(typed));
  if (["yes", "y", "on", "true", "1"].includes(word)) return true;
  if (["no", "n", "off", "false", "0"].includes(word)) return false;
  throw new FairfightError(`${label} must be yes or no, not ${quote(typed)}.`);
}

/** Returns `value`, unless it lies outside the range. */
export function requireWithin(value: number, { min, max }: { min?: number; max?: number }, label: string): number {
  if ((min === undefined || value >= min) && (max === undefined || value <= max)) return value;
  const range = max === undefined ? `at least ${min}` : min === undefined ? `at most ${max}` : `from ${min} to ${max}`;
  throw new FairfightError(`${label} must be ${range}, not ${value}.`);
}

const LONGEST_NUMBER = 100;

function readText(typed: string, label: string): number {
  const text = tidy(typed);
  if (text.length > LONGEST_NUMBER) return Number.NaN;
  // In the English of "1 in 1,000", the comma is no decimal point.
  const ratio = text.replace(/(?<=(?:in|out of) *[1-9]\d{0,2}),(?=\d{3}$)/, "").split(/\/|in|out of/);
  if (ratio.length === 2) return readDecimal(ratio[0].trim(), label) / readDecimal(ratio[1].trim(), label);
  if (!text.endsWith("%")) return readDecimal(text, label);
  // Moving the point in the text makes 7% the very same number as 0.07; dividing by 100 does not always.
  const [digits, exponent] = readDecimal(text.slice(0, -1).trim(), label).toExponential().split("e");
  return Number(`${digits}e${Number(exponent) - 2}`);
}

function readDecimal(text: string, label: string): number {
  if (/^[+-]?[1-9]\d{0,2},\d{3}$/.test(text)) throw ambiguous(text, label);
  if (/^[+-]?[1-9]\d{0,2}([, _]\d{3})+(\.\d+)?$/.test(text)) return Number(text.replace(/[, _]/g, ""));
  return /^[+-]?(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d+)?$/.test(text) ? Number(text.replace(",", ".")) : Number.NaN;
}

function ambiguous(text: string, label: string): FairfightError {
  const [whole, decimal] = [text.replace(/[.,]/, ""), Number(text.replace(",", "."))];
  return new FairfightError(`${label} is unclear: ${quote(text)} could be ${whole} or ${decimal}. Write one of those.`);
}

/** Undoes what word processors and phone keyboards do: wide digits, ½, the true minus sign, hard spaces. */
function tidy(typed: string): string {
  // The space keeps 1½ from turning into 11/2, and 10² into 102.
  const plain = typed.replace(/\p{No}/gu, " $&").normalize("NFKC");
  return plain.replaceAll("⁄", "/").replaceAll("−", "-").trim().toLowerCase();
}
