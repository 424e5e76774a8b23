// A sheet's bytes as text, and back. The libraries are large, so they load only for a sheet that isn't UTF-8.
import { FairfightError } from "../base/error.js";
import { rejectWorkbook } from "./sheet.js";

export interface SheetText {
  /** With its BOM, if it has one. */
  text: string;
  /** How its file stores it, unless as UTF-8. */
  encoding?: string;
}

/** Reads the file called `name`, as any spreadsheet saves it: UTF-8, Excel's plain CSV, or its Unicode text. */
export async function decodeSheet(name: string, bytes: Uint8Array): Promise<SheetText> {
  const text = new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes);
  rejectWorkbook(name, text);
  // Sound UTF-8 is not left to chardet, which takes English prose with one ’ in it for windows-1252.
  if (!text.includes("\ufffd")) return { text };
  const [{ detect }, { decode }] = await Promise.all([import("chardet"), import("iconv-lite")]);
  const encoding = String(detect(bytes));
  try {
    return { text: decode(bytes, encoding, { stripBOM: false, fatal: true }), encoding };
  } catch {
    throw new FairfightError(`The letters in ${name} can't be told for sure. Save it again as "CSV UTF-8".`);
  }
}

export async function encodeSheet({ text, encoding }: SheetText): Promise<Uint8Array> {
  return encoding === undefined ? new TextEncoder().encode(text) : (await import("iconv-lite")).encode(text, encoding);
}
