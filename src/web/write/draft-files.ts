// A draft as files, and back. One with sheets is a zip of its code and those sheets, laid out as its imports expect.
import { unzipSync, zipSync } from "fflate";
import { FairfightError, grouped } from "../../base/error.js";
import { LIMITS } from "../../base/limits.js";
import { decodeSheet, encodeSheet } from "../../sheets/encoding.js";
import { mayBeSheet, rejectWorkbook } from "../../sheets/sheet.js";
import { download } from "../download.js";
import { codeFileName, type Draft } from "../kept/drafts.js";
import type { NewDraft } from "./open-draft.js";

export type Entry = [path: string, text: string, encoding?: string];

const CODE_FILE = /\.[cm]?[jt]s$/i;
/** What a zipped folder holds besides its author's own files. */
const CLUTTER = /(^|\/)(\.|node_modules\/)|\.d\.ts$|\.txt$/i;

export async function downloadDraft({ code, sheets, encodings }: Draft): Promise<void> {
  const name = codeFileName(code);
  const files = Object.entries({ [name]: code, ...sheets }).map(async ([path, text]) => [
    path,
    await encodeSheet({ text, encoding: encodings?.[path] }),
  ]);
  if (files.length === 1) download(name, code);
  else download(name.replace(CODE_FILE, ".zip"), zipSync(Object.fromEntries(await Promise.all(files))));
}

/** A draft's sheets with these added. */
export function withSheets(entries: readonly Entry[], draft?: Draft): Pick<Draft, "sheets" | "encodings"> {
  return {
    sheets: { ...draft?.sheets, ...Object.fromEntries(entries) },
    encodings: { ...draft?.encodings, ...Object.fromEntries(entries.map(([name, , encoding]) => [name, encoding])) },
  };
}

/** The games among some files, each with the sheets that came with it, and all the sheets by name. */
export async function readFiles(files: readonly File[]): Promise<{ games: NewDraft[]; sheets: Entry[] }> {
  const entries = (await Promise.all(files.map(entriesOf))).flat();
  const sheets = entries.filter(([path]) => !CODE_FILE.test(path));
  const code = entries.filter(([path]) => CODE_FILE.test(path));
  // A game's other files can't be imported in the editor, which says so at the import.
  const defining = code.filter(([, text]) => text.includes("defineGame"));
  const games = (defining.length > 0 ? defining : code).map(([path, text]) => {
    const folder = path.slice(0, path.lastIndexOf("/") + 1);
    const beside = sheets.flatMap(([name, ...content]): Entry[] =>
      name.startsWith(folder) ? [[name.slice(folder.length), ...content]] : [],
    );
    return {
      name: path.slice(folder.length).replace(CODE_FILE, ""),
      code: text.replace(/^\ufeff/, ""),
      ...withSheets(beside),
    };
  });
  return { games, sheets };
}

async function entriesOf(file: File): Promise<Entry[]> {
  const { name, size } = file;
  const isZip = /\.zip$/i.test(name);
  rejectWorkbook(name);
  if (!isZip && !isKnown(name)) {
    throw new FairfightError(
      `Can't open ${name}. A game is a .ts, .js or .zip file, and a sheet is a .csv or .tsv file.`,
    );
  }
  rejectLarge(name, size);
  const buffer = await file.arrayBuffer().catch(() => {
    throw new FairfightError(`Can't read ${name}. If it is a folder, choose the files in it.`);
  });
  const bytes = new Uint8Array(buffer);
  // Excel's "Unicode text" is a sheet, but only a .csv or a .tsv can be imported as one.
  const found = isZip ? unzip(name, bytes) : { [name.replace(/\.txt$/i, ".tsv")]: bytes };
  return Promise.all(
    Object.entries(found).map(async ([path, content]): Promise<Entry> => {
      const { text, encoding } = await decodeSheet(path, content);
      return [path, text, encoding];
    }),
  );
}

function unzip(name: string, bytes: Uint8Array): Record<string, Uint8Array> {
  let files: Record<string, Uint8Array>;
  try {
    files = unzipSync(bytes, {
      filter({ name: path, originalSize }) {
        const isWanted = isKnown(path) && !CLUTTER.test(path);
        if (isWanted) rejectLarge(path, originalSize);
        return isWanted;
      },
    });
  } catch (error) {
    throw error instanceof FairfightError ? error : new FairfightError(`Can't open ${name}: the zip is damaged.`);
  }
  if (Object.keys(files).length === 0) throw new FairfightError(`${name} holds no game and no sheet.`);
  return files;
}

function isKnown(name: string): boolean {
  return CODE_FILE.test(name) || mayBeSheet(name);
}

function rejectLarge(name: string, size: number): void {
  if (size > LIMITS.gameFileBytes)
    throw new FairfightError(`${name} is too large: over ${grouped(LIMITS.gameFileBytes)} bytes.`);
}
