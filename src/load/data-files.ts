import { FairfightError } from "../base/error.js";
import type { Sheet } from "../sheets/sheet.js";
import type { SourceFile } from "./program.js";

export type SheetFile = SourceFile & Pick<Sheet, "isSwapped" | "encoding">;

/** For each ending of a file that holds data, the JavaScript for the value that importing it gives. */
export const DATA_READERS: Readonly<Record<string, (file: SourceFile) => string | Promise<string>>> = {
  json({ name, text }) {
    try {
      return `JSON.parse(${JSON.stringify(JSON.stringify(JSON.parse(text)))})`;
    } catch (error) {
      throw new FairfightError(`${name} is not JSON: ${(error as SyntaxError).message}.`);
    }
  },
  txt: (file: SheetFile) => (file.isSwapped ? sheetCode(file) : JSON.stringify(file.text)),
  csv: sheetCode,
  tsv: sheetCode,
};

async function sheetCode({ name, text, isSwapped, encoding }: SheetFile): Promise<string> {
  const { readSheet } = await import("../sheets/read-sheet.js");
  const sheet = { ...readSheet(name, text, encoding), isSwapped };
  return `$$sheet(JSON.parse(${JSON.stringify(JSON.stringify(sheet))}))`;
}
