import { accessSync, constants, lstatSync, realpathSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { FairfightError } from "../base/error.js";
import { onFile } from "./file-error.js";

export interface OutputFile {
  readonly path: string;
  /** Writes the file whole or not at all. */
  write(text: string): void;
}

/** Checks that a file can be written and would overwrite nothing, so call it before the work. It creates nothing. */
export function planOutputFile(path: string, { force = false }: { force?: boolean } = {}): OutputFile {
  onFile("write", path, () => checkTarget(path, force));
  // It is checked again because the file may have appeared during the work.
  return { path, write: (text) => onFile("write", path, () => replace(checkTarget(path, force), text)) };
}

/** Gives the path of the file itself, where `path` is a link to one. */
function checkTarget(path: string, force: boolean): string {
  if (path === "" || /[\\/]$/.test(path)) throw new FairfightError(`Can't write "${path}": it needs a file name.`);
  const exists = lstatSync(path, { throwIfNoEntry: false }) !== undefined;
  if (exists) {
    if (!statSync(path).isFile()) throw new FairfightError(`Can't write ${path}: it is a folder or a device.`);
    if (!force)
      throw new FairfightError(`${path} already exists. Choose another name, or add --force to overwrite it.`);
    accessSync(path, constants.W_OK);
  }
  const target = exists ? realpathSync(path) : path;
  accessSync(dirname(target), constants.W_OK);
  return target;
}

function replace(target: string, text: string): void {
  const draft = join(dirname(target), `.fairfight-${process.pid}.tmp`);
  try {
    writeFileSync(draft, text, { flag: "wx", mode: statSync(target, { throwIfNoEntry: false })?.mode });
    renameSync(draft, target);
  } finally {
    rmSync(draft, { force: true });
  }
}
