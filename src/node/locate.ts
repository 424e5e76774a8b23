import type { Notice } from "../base/error.js";
import { locate } from "../load/place.js";

export { locate };

const LONGEST_TEXT = 120;

/** The message of a notice or an error, with its `file:line` and that line, if its trace passes through a game file. */
export function locatedMessage({ message, trace = {} }: Notice): string {
  const place = locate(trace);
  if (place === undefined) return message;
  const { file, line, text } = place;
  return `${file}:${line}: ${message}\n  ${line} | ${text.trim().slice(0, LONGEST_TEXT)}`;
}
