import { basename } from "node:path";
import { FairfightError } from "../base/error.js";
import type { ServedFile } from "../format/served-file.js";
import { locate } from "../load/place.js";
import { compileForPage, readGameFile } from "./game-files.js";

/**
 * A game file as it now stands, for the browser app. It is compiled anew each time, since the files that it was last
 * made of may be untouched and yet no longer be the ones that its imports lead to.
 */
export async function readServedFile(path: string, roster?: string): Promise<ServedFile> {
  const name = basename(path);
  let text = "";
  try {
    text = readGameFile(path);
    return { name, text, program: await compileForPage(path, { roster }) };
  } catch (error) {
    if (!(error instanceof FairfightError)) throw error;
    const place = locate(error.trace);
    const fault = { message: error.message, place: place && { file: place.file, line: place.line } };
    return { name, text, fault };
  }
}
