import { FairfightError } from "../base/error.js";

/** A table from a spreadsheet. Plain data. The first column names the row. */
export interface Sheet {
  /** Its file, as messages show it. */
  file: string;
  columns: Column[];
  rows: Cell[][];
  /** Unless the table was written in the game's code. */
  layout?: Layout;
  /** How its file stores the text, unless as UTF-8. */
  encoding?: string;
  /** It takes the place of the game's own sheet, so it may lack a unit that the game names. */
  isSwapped?: boolean;
}

export type Cell = number | string | boolean;

export interface Column {
  name: string;
  kind: "integer" | "number" | "chance" | "flag" | "dice" | "text";
  /** The mark before the decimals in its numbers. */
  point?: DecimalMark;
  /** How it spells its flags. */
  words?: [yes: string, no: string];
}

export type DecimalMark = "." | ",";

/** How the file spells the table: enough to write it again with nothing changed but some cells. */
export interface Layout {
  /** A BOM and Excel's `sep=;` line, if it has them. */
  opening: string;
  separator: string;
  /** Every field as it is written, quotes and all, with titles and empty rows. */
  lines: string[][];
  lineEnds: string[];
  /** Where in `lines` each row and each column is. */
  rowsAt: number[];
  columnsAt: number[];
}

export function kindOfNumbers(numbers: readonly number[], isPercent = false): Column["kind"] {
  if (!isPercent && numbers.every(Number.isSafeInteger)) return "integer";
  return numbers.every((number) => number >= 0 && number <= 1) ? "chance" : "number";
}

/** What a spreadsheet would run as a formula. An apostrophe in front makes it text. */
export const FORMULA = /^'*[=+\-@＝＋－＠]./s;

export function isSheetFile(name: string): boolean {
  return /\.[ct]sv$/i.test(name);
}

/** Where only a sheet can be meant, Excel's "Unicode text" is one too. To a game's import, a .txt is plain text. */
export function mayBeSheet(name: string): boolean {
  return isSheetFile(name) || /\.txt$/i.test(name);
}

export function isWorkbook(name: string): boolean {
  return /\.(xls[xmb]?|ods|numbers|gsheet)$/i.test(name);
}

/** Says how to save a spreadsheet's own file as one that can be read. A workbook under another name is still a zip. */
export function rejectWorkbook(name: string, text = ""): void {
  if (!isWorkbook(name) && !text.startsWith("PK\u0003\u0004")) return;
  throw new FairfightError(
    `${name} is a workbook, which fairfight can't read. Save the sheet as CSV, and use that file.\n` +
      'In Excel: File > Save As > "CSV UTF-8". In Google Sheets: File > Download > "Comma-separated values".',
  );
}
