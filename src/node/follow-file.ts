import { readFileSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, relative } from "node:path";
import { FairfightError } from "../base/error.js";
import { LIMITS } from "../base/limits.js";
import type { ServedFault, ServedFile, ServedPlace } from "../format/served-file.js";
import { onFile } from "./file-error.js";
import { bundleForBrowser } from "./game-bundle.js";
import { placesOfLines } from "./locate.js";

/** Some disks keep times only to this many milliseconds. */
const COARSEST_CLOCK = 2000;

/**
 * Gives a function that reads a game file as it now stands, for the browser app. Looking at the files when asked,
 * instead of watching them, copes with every way that editors save.
 */
export function followFile(path: string): () => Promise<ServedFile> {
  let last: { served: ServedFile; files: string[]; time: number } | undefined;
  return async () => {
    const time = Date.now();
    if (last === undefined || !isUnchanged(last.files, last.time)) last = { ...(await read(path)), time };
    return last.served;
  };
}

/** A faulty game has no list of files, as its mend may be a file that doesn't exist yet. */
function isUnchanged(files: string[], since: number): boolean {
  const changedAt = (file: string): number => statSync(file, { throwIfNoEntry: false })?.ctimeMs ?? since;
  return files.length > 0 && files.every((file) => changedAt(file) < since - COARSEST_CLOCK);
}

async function read(path: string): Promise<{ served: ServedFile; files: string[] }> {
  const name = basename(path);
  let text = "";
  try {
    const size = onFile("read", path, () => statSync(path)).size;
    if (size <= LIMITS.gameFileBytes) text = onFile("read", path, () => new TextDecoder().decode(readFileSync(path)));
    const bundle = await bundleForBrowser(path);
    const places = placesOfLines(bundle).map((place) =>
      place && !place.file.includes("node_modules") ? placeBeside(path, place.file, place.line) : null,
    );
    return { served: { name, text, code: bundle.code, places }, files: bundle.files };
  } catch (error) {
    if (!(error instanceof FairfightError)) throw error;
    return { served: { name, text, fault: faultOf(path, error.message) }, files: [] };
  }
}

/** Takes the place back out of a message that was made for a terminal. */
function faultOf(path: string, text: string): ServedFault {
  const [, file, line, message] = /^([^\n]+?):(\d+): (.*)\n {2}\2 \| /s.exec(text) ?? [];
  return message === undefined ? { message: text } : { message, place: placeBeside(path, file, Number(line)) };
}

function placeBeside(path: string, file: string, line: number): ServedPlace {
  // The bundler follows links, so the same file can come back by another path.
  return { file: relative(realpathSync(dirname(path)), file), line };
}
