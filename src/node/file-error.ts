import { FairfightError } from "../base/error.js";
import { noteInput } from "./input-files.js";

const CAUSES: Readonly<Record<string, string>> = {
  ENOENT: "there is no such file or folder",
  ENOTDIR: "there is no such folder",
  EISDIR: "it is a folder",
  EACCES: "permission is denied",
  EPERM: "permission is denied",
  EROFS: "the disk is read-only",
  ENOSPC: "the disk is full",
  ENAMETOOLONG: "the name is too long",
};

/** Does something to a user's file. If the system refuses, the error says why. A file read is never overwritten. */
export function onFile<Result>(verb: string, path: string, action: () => Result): Result {
  if (verb === "read") noteInput(path);
  try {
    return action();
  } catch (error) {
    const { code = "", syscall, message } = error as NodeJS.ErrnoException;
    if (syscall === undefined) throw error;
    throw new FairfightError(`Can't ${verb} ${path}: ${CAUSES[code] ?? message}.`);
  }
}
