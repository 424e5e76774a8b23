// Turns a trace, from any thread that has the same game, into a place in the user's own files.
import { FairfightError, type Trace } from "../base/error.js";
import type { SourceFile } from "./program.js";

/** A line in one of the user's files. */
export interface Place {
  file: string;
  /** From 1. */
  line: number;
  /** What stands on that line. */
  text: string;
}

export const LINE_BREAK = /\r\n|[\n\r\u2028\u2029]/;

const FRAME = /\b((?:file|game):\/\/\S+?):(\d+):\d+/g;

const knownFiles = new Map<string, SourceFile & { code?: string }>();

/** Lets `locate` find places in this file. */
export function rememberFile(file: SourceFile): void {
  knownFiles.set(file.url, file);
}

export function locate({ source, stack = "" }: Trace): Place | undefined {
  for (const file of source ? knownFiles.values() : []) {
    const index = file.code?.indexOf(source as string) ?? -1;
    if (index >= 0) return placeIn(file, lineAt(file.code as string, index));
  }
  for (const [, url, line] of stack.matchAll(FRAME)) {
    const file = knownFiles.get(url);
    if (file !== undefined) return placeIn(file, Number(line));
  }
  return undefined;
}

/** A trace for a line that is known without running it. */
export function traceAt({ url }: { url: string }, line: number): Trace {
  return { stack: `${url}:${line}:1` };
}

export function faultAt(file: { url: string }, line: number, message: string): FairfightError {
  return new FairfightError(message, { trace: traceAt(file, line) });
}

export function lineAt(text: string, index: number): number {
  return text.slice(0, index).split(LINE_BREAK).length;
}

function placeIn({ name, text }: SourceFile, line: number): Place {
  return { file: name, line, text: text.split(LINE_BREAK)[line - 1] ?? "" };
}
