// The files that this process reads and the files that it means to write. No file may be both, whichever is
// named first, so a command needs no check of its own.
import { type BigIntStats, fstatSync, statSync } from "node:fs";
import { basename, dirname } from "node:path";
import { FairfightError } from "../base/error.js";

/** The shell may have taken it from a file. */
const STANDARD_INPUT = 0;

const inputs = new Set<string>();
const outputs = new Set<string>();

/** Keeps this file from being overwritten. */
export function noteInput(path: string): void {
  inputs.add(path);
  for (const output of outputs) refuseInput(output, [path]);
}

/** Claims a file for one output. Its folder must exist. */
export function noteOutput(path: string): void {
  const place = placeOf(path);
  if ([...outputs].some((other) => placeOf(other) === place)) {
    throw new FairfightError(`Two outputs both name ${path}. Give each a file of its own.`);
  }
  outputs.add(path);
}

/** Throws if the output is one of the sources. */
export function refuseInput(output: string, sources = [STANDARD_INPUT, ...inputs]): void {
  const file = fileAt(output);
  if (file === undefined) return;
  if (!sources.some((source) => fileAt(source) === file)) return;
  throw new FairfightError(`Can't write ${output}: this command reads it, so even --force won't. Choose another name.`);
}

/** The same for every path, link and spelling that leads to one file. */
function fileAt(source: string | number): string | undefined {
  try {
    const stat: BigIntStats =
      typeof source === "number" ? fstatSync(source, { bigint: true }) : statSync(source, { bigint: true });
    return `${stat.dev}:${stat.ino}`;
  } catch {
    return undefined;
  }
}

/** Like `fileAt`, for a file that may not exist yet. */
function placeOf(path: string): string {
  return fileAt(path) ?? `${fileAt(dirname(path))}/${basename(path)}`;
}
