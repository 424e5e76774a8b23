import type { ErrorKind } from "../../base/error.js";

/** An error or a notice as it crosses from a worker to the page. Plain data. */
export interface Problem {
  message: string;
  /** `bug` is a fault of ours, and its message holds the stack. A notice has no kind. */
  kind?: ErrorKind | "bug";
  /** Where in the user's code. */
  place?: Place;
}

export interface Place {
  /** Absent for the editor's code. */
  file?: string;
  /** From 1. */
  line: number;
}

export function placeText({ file, line }: Place): string {
  return file === undefined ? `Line ${line}` : `${file}:${line}`;
}
