import { type Cell, type Column, FORMULA, type Layout, type Sheet } from "./sheet.js";

const PAIRS = ["yes/no", "y/n", "true/false", "on/off"].map((pair) => pair.split("/"));

/**
 * The sheet's file with these rows. All else stays as it was, but for text that would run as a formula, and the
 * separator if a .csv is to be saved as a .tsv `file`, or the other way round.
 */
export function writeSheet(sheet: Sheet, rows: readonly Cell[][], file = sheet.file): string {
  const own = sheet.layout ?? plainLayout(sheet);
  const isTsv = (name: string): boolean => /\.tsv$/i.test(name);
  const layout = isTsv(file) === isTsv(sheet.file) ? own : separatedBy(isTsv(file) ? "\t" : ",", own);
  const { opening, separator, lineEnd, lines, rowsAt, columnsAt } = layout;
  const written = lines.map((line) => line.map(asText));
  for (const [row, cells] of rows.entries()) {
    for (const [index, cell] of cells.entries()) {
      if (cell === sheet.rows[row][index]) continue;
      const old = lines[rowsAt[row]][columnsAt[index]] ?? "";
      const text = spell(cell, old.replace(/^"|"$/g, ""), sheet.columns[index]);
      written[rowsAt[row]][columnsAt[index]] = asText(asField(text, separator, old.startsWith('"')));
    }
  }
  return opening + written.map((line) => line.join(separator)).join(lineEnd);
}

/** As the old cell was spelt: its percent or currency sign, its decimals and their mark. */
function spell(cell: Cell, old: string, { point = "." }: Column): string {
  if (typeof cell === "string") return FORMULA.test(cell) && cell.startsWith("'") ? `'${cell}` : cell;
  if (typeof cell === "boolean") {
    const word = (PAIRS.find((pair) => pair.includes(old.trim().toLowerCase())) ?? PAIRS[2])[cell ? 0 : 1];
    return old === old.toUpperCase() ? word.toUpperCase() : word;
  }
  const [, before = "", digits = "", after = ""] = /^([\s\p{Sc}]*)(.*?)([\s%\p{Sc}]*)$/su.exec(old) ?? [];
  const [mantissa, exponent] = cell.toExponential().split("e");
  const number = Number(`${mantissa}e${Number(exponent) + (after.includes("%") ? 2 : 0)}`);
  // Only zeros at its end show that a number was padded.
  const padded = number.toFixed(digits.endsWith("0") ? (digits.split(point)[1]?.length ?? 0) : 0);
  const text = Number(padded) === number ? padded : String(number);
  // One zero more keeps 1.125 from reading as over a thousand.
  return before + text.replace(/^-?[1-9]\d{0,2}\.\d{3}$/, "$&0").replace(".", point) + after;
}

function asField(text: string, separator: string, isQuoted = false): string {
  return isQuoted || text.includes(separator) || /["\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

function asText(field: string): string {
  const [, quote, text] = /^("?\s*)(.*?)"?$/s.exec(field) as string[];
  const isSafe = !FORMULA.test(text) || text.startsWith("'") || /^[+-][\d\s.,%\p{Sc}]+(e[+-]?\d+)?$/iu.test(text);
  return isSafe ? field : `${quote}'${field.slice(quote.length)}`;
}

function separatedBy(separator: string, layout: Layout): Layout {
  const lines = layout.lines.map((line) =>
    line.map((field) => (field.startsWith('"') ? field : asField(field, separator))),
  );
  return { ...layout, opening: layout.opening.replace(/[^\ufeff]/g, ""), separator, lines };
}

function plainLayout({ columns, rows }: Sheet): Layout {
  const lines = [
    columns.map(({ name }) => name),
    ...rows.map((row) => row.map((cell, at) => spell(cell, "", columns[at]))),
  ];
  return {
    opening: "",
    separator: ",",
    lineEnd: "\n",
    lines: [...lines.map((line) => line.map((text) => asField(text, ","))), [""]],
    rowsAt: rows.map((_, row) => row + 1),
    columnsAt: [...columns.keys()],
  };
}
