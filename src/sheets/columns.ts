// What a column holds. A whole column settles what one cell leaves open, such as whether 1,250 is over a thousand.
import { FairfightError, quote } from "../base/error.js";
import { parseChance, parseFlag, parseNumber } from "../base/values.js";
import { parseNotation } from "../dice/notation.js";
import { areFlags, flagIn, flagWordsOf, garbledFlagWords } from "./flags.js";
import { isDate, objectToLookalike } from "./lookalikes.js";
import { type Cell, type Column, type DecimalMark, kindOfNumbers } from "./sheet.js";

export interface Surroundings {
  /** The decimal mark of the sheet as a whole, if it shows one. */
  point?: DecimalMark;
  separator: string;
  /** The sheet's, unless it is UTF-8. */
  encoding?: string;
  holdsNames: boolean;
  /** The place of a row's cell, for messages. */
  labelOf(row: number): string;
}

const FAILED_FORMULA = /^#(\p{Lu}[\p{Lu}/0]*[!?]|N\/A)$/u;
/** Three digits after the one mark: decimals, or thousands. */
const TWO_WAYS = /^[+-]?[1-9]\d{0,2}[.,]\d{3}$/;
/** What the separator suggests. Tabs are used with either. */
const USUAL_POINTS: Readonly<Record<string, DecimalMark>> = { ",": ".", ";": "," };
const GROUPED = /^[+-]?[1-9]\d{0,2}([.,'’\s]\d{3})+([.,]\d+)?$/;

export function readColumn(name: string, texts: string[], around: Surroundings): { column: Column; cells: Cell[] } {
  const { separator, encoding, holdsNames, labelOf } = around;
  const failed = texts.findIndex((text) => FAILED_FORMULA.test(text));
  if (failed >= 0)
    throw new FairfightError(`${labelOf(failed)} is ${texts[failed]}. Mend its formula, and save again.`);
  const filled = texts.filter(Boolean);
  const point = decimalMarkOf(filled) ?? around.point ?? likelyMark(filled, separator);
  const isPercent = filled.some((text) => text.includes("%"));
  const kind = holdsNames ? (filled.every((text) => /^(0|[1-9]\d*)$/.test(text)) ? "number" : "text") : kindOf(filled);
  // Read as text, every one of them would be true.
  const garbled = encoding && kind === "text" && !holdsNames && !encoding.startsWith("UTF") && garbledFlagWords(filled);
  if (garbled) {
    throw new FairfightError(
      `${labelOf(texts.indexOf(filled[0]))} is unclear: it could be ${quote(filled[0])}, or one of ${garbled.join(" and ")}.\n` +
        'Save the sheet again as "CSV UTF-8".',
    );
  }
  const cells = texts.map((text, row): Cell => {
    if (kind === "text") return text;
    if (kind === "flag") return flagIn(text) ?? parseFlag(text, labelOf(row));
    if (text === "")
      throw new FairfightError(`${labelOf(row)} is empty, but its column holds numbers. For none, write 0.`);
    const objection = objectToLookalike(text, labelOf(row));
    if (objection !== undefined) throw new FairfightError(objection);
    if (kind === "dice") return parseNotation(text, labelOf(row)).text;
    return readNumber(text, { point, isPercent }, labelOf(row));
  });
  if (kind === "flag") return { column: { name, kind, words: flagWordsOf(filled) }, cells };
  if (kind !== "number") return { column: { name, kind }, cells };
  const usualPoint = USUAL_POINTS[separator] ?? ".";
  return { column: { name, kind: kindOfNumbers(cells as number[], isPercent), point: point ?? usualPoint }, cells };
}

export function looksLikeNumber(text: string): boolean {
  return (
    /^[+\-−]?[\s.,]?\p{N}[\p{N}\s.,'’]*(e[+-]?\d+|%|(\/|in|out of)[\d\s.,]+)?$/iu.test(bare(text)) && !isDate(text)
  );
}

/** The decimal mark that these cells show, unless they show none, or both. */
export function decimalMarkOf(texts: string[]): DecimalMark | undefined {
  const marks = new Set<DecimalMark>();
  for (const text of texts.filter(looksLikeNumber).map(digitsOf)) {
    const [last, before] = (text.match(/[.,]/g) ?? []).reverse() as DecimalMark[];
    // A mark that comes twice parts thousands.
    if (last !== undefined && !TWO_WAYS.test(text)) marks.add(last === before ? otherMark(last) : last);
  }
  return marks.size === 1 ? [...marks][0] : undefined;
}

/** What most of the cells are, so that a slip in one is an error, and doesn't turn the others into text. */
export function kindOf(filled: string[]): "number" | "dice" | "flag" | "text" {
  const isMost = (count: number): boolean => count > 0 && count >= filled.length / 2;
  const numbers = filled.filter(looksLikeNumber).length;
  const dice = filled.filter((text) => /^\d*d\d/i.test(text)).length;
  if (dice > 0 && isMost(dice + numbers)) return "dice";
  if (filled.some((text) => /d[\d%]|\ddf/i.test(text)) && filled.every(isNotation)) return "dice";
  if (isMost(numbers)) return "number";
  return areFlags(filled) ? "flag" : "text";
}

function isNotation(text: string): boolean {
  try {
    parseNotation(text);
    return true;
  } catch (error) {
    if (error instanceof FairfightError) return false;
    throw error;
  }
}

function readNumber(text: string, column: { point?: DecimalMark; isPercent: boolean }, label: string): number {
  if (!looksLikeNumber(text)) throw new FairfightError(`${label} must be a number, not ${quote(text)}.`);
  const { point, isPercent } = column;
  const digits = digitsOf(text);
  if (point === undefined && TWO_WAYS.test(digits)) {
    const readings = `${digits.replace(/[.,]/, "")} or ${digits}0`;
    throw new FairfightError(`${label} is unclear: ${quote(text)} could be ${readings}. Write one of those.`);
  }
  let plain = bare(text).replace(/(?<=\d)['’\s](?=\d{3})/g, "");
  if (point !== undefined && GROUPED.test(digits)) plain = plain.replaceAll(otherMark(point), "").replace(",", ".");
  // Among percents, a bare 65 is a slip.
  return (isPercent && !text.includes("%") ? parseChance : parseNumber)(plain, label);
}

/** For a column with a number such as 1,250, in a sheet where no other shows the decimal mark. */
function likelyMark(texts: string[], separator: string): DecimalMark | undefined {
  const unclear = texts.filter((text) => TWO_WAYS.test(digitsOf(text)));
  if (unclear.length === 0) return undefined;
  const mark = digitsOf(unclear[0]).at(-4) as DecimalMark;
  // Among chances, nothing is thousands of percent.
  if (unclear[0].includes("%") && !texts.some((text) => Number.parseInt(text, 10) > 100)) return mark;
  // A format that pads decimals with zeros would have padded the whole column. A person might not have.
  const isPadded = unclear.some((text) => digitsOf(text).endsWith("0"));
  const seemsGrouped = isPadded && texts.some((text) => !/[.,]/.test(text));
  const seeming = seemsGrouped ? otherMark(mark) : mark === "." ? mark : undefined;
  return seeming === USUAL_POINTS[separator] ? seeming : undefined;
}

function otherMark(mark: DecimalMark): DecimalMark {
  return mark === "." ? "," : ".";
}

function digitsOf(text: string): string {
  return bare(text).replace("%", "").replace("−", "-").trim();
}

/** Without a currency's sign, and in narrow digits. */
function bare(text: string): string {
  return text.replace(/[！-～]/g, (wide) => wide.normalize("NFKC")).replace(/\s*\p{Sc}\s*/u, "");
}
