import { statSync } from "node:fs";
import { basename } from "node:path";
import { FairfightError } from "../base/error.js";
import type { ServedFile } from "../format/served-file.js";
import { locate } from "../load/place.js";
import { compileForPage, readGameFile } from "./game-files.js";

/** Some disks keep times only to this many milliseconds. */
const COARSEST_CLOCK = 2000;

/**
 * Gives a function that reads a game file as it now stands, for the browser app. Looking at the files when asked,
 * instead of watching them, copes with every way that editors save.
 */
export function followFile(path: string): () => Promise<ServedFile> {
  let last: { served: ServedFile; paths: string[]; time: number } | undefined;
  return async () => {
    const time = Date.now();
    if (last === undefined || !isUnchanged(last.paths, last.time)) last = { ...(await read(path)), time };
    return last.served;
  };
}

/** A faulty game has no list of files, as its mend may be a file that doesn't exist yet. */
function isUnchanged(paths: string[], since: number): boolean {
  try {
    return paths.length > 0 && paths.every((path) => statSync(path).ctimeMs < since - COARSEST_CLOCK);
  } catch {
    // The file is gone, or a folder above it is. Reading it again will say which.
    return false;
  }
}

async function read(path: string): Promise<{ served: ServedFile; paths: string[] }> {
  const name = basename(path);
  let text = "";
  try {
    text = readGameFile(path);
    const { program, paths } = await compileForPage(path);
    return { served: { name, text, program }, paths };
  } catch (error) {
    if (!(error instanceof FairfightError)) throw error;
    const place = locate(error.trace);
    const fault = { message: error.message, place: place && { file: place.file, line: place.line } };
    return { served: { name, text, fault }, paths: [] };
  }
}
