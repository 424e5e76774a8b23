import {
  accessSync,
  constants,
  existsSync,
  lstatSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, extname, join } from "node:path";
import { FairfightError } from "../base/error.js";
import { onFile } from "./file-error.js";
import { noteOutput, refuseInput } from "./input-files.js";

export interface OutputFile {
  /** Where the text goes. Read it after writing: see `write`. */
  readonly path: string;
  /** Writes the file whole or not at all. Results that Ctrl-C cut short never replace a file: they go beside it. */
  write(content: string | Uint8Array): void;
}

/** The exit code that a shell expects of a command that Ctrl-C ended. */
export const INTERRUPTED = 130;

/**
 * Checks that a file can be written, so call it before the work. It creates nothing. Only `force` overwrites a
 * file, and never one that the command reads.
 */
export function planOutputFile(path: string, { force = false }: { force?: boolean } = {}): OutputFile {
  onFile("write", path, () => checkTarget(path, force));
  noteOutput(path);
  const file = {
    path,
    write(content: string | Uint8Array): void {
      if (process.exitCode === INTERRUPTED && existsSync(path)) file.path = partialPath(path);
      // It is checked again because the file may have appeared during the work.
      onFile("write", file.path, () => replace(checkTarget(file.path, force), content));
    },
  };
  return file;
}

/** A free name for unfinished work: out.partial.csv beside out.csv. */
export function partialPath(path: string): string {
  const ending = extname(path);
  return freePath(`${path.slice(0, path.length - ending.length)}.partial`, ending);
}

/** A name that no file has yet: zombie-42.txt, or else zombie-42-2.txt. */
export function freePath(stem: string, ending: string): string {
  let path = stem + ending;
  for (let copy = 2; lstatSync(path, { throwIfNoEntry: false }); copy++) path = `${stem}-${copy}${ending}`;
  return path;
}

/** Gives the path of the file itself, where `path` is a link to one. */
function checkTarget(path: string, force: boolean): string {
  if (path === "" || /[\\/]$/.test(path)) throw new FairfightError(`Can't write "${path}": it needs a file name.`);
  const exists = lstatSync(path, { throwIfNoEntry: false }) !== undefined;
  if (exists) {
    if (!statSync(path).isFile()) throw new FairfightError(`Can't write ${path}: it is a folder or a device.`);
    refuseInput(path);
    if (!force)
      throw new FairfightError(`${path} already exists. Choose another name, or add --force to overwrite it.`);
    accessSync(path, constants.W_OK);
  }
  const target = exists ? realpathSync(path) : path;
  accessSync(dirname(target), constants.W_OK);
  return target;
}

function replace(target: string, content: string | Uint8Array): void {
  const draft = join(dirname(target), `.fairfight-${process.pid}.tmp`);
  try {
    writeFileSync(draft, content, { flag: "wx", mode: statSync(target, { throwIfNoEntry: false })?.mode });
    renameSync(draft, target);
  } finally {
    rmSync(draft, { force: true });
  }
}
