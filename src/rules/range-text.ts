import { FairfightError, quote } from "../base/error.js";

/** The two ends of `low..high`, or `undefined` if the text is no range. */
export function splitRange(text: string): [low: string, high: string] | undefined {
  // In "0...5" the third dot may belong to either ".5" or the range.
  if (/\.{3}|…/.test(text)) throw new FairfightError(`Write a range with two dots, as in 0..0.5, not ${quote(text)}.`);
  const ends = text.split("..").map((end) => end.trim());
  if (ends.length > 2) throw new FairfightError(`A range has two ends, as in 1..10, but ${quote(text)} has more.`);
  return ends.length === 2 ? [ends[0], ends[1]] : undefined;
}

/** Refuses a range that runs backward or holds nothing. */
export function requireForward(low: number, high: number, label: string, typed: readonly unknown[]): void {
  if (low < high) return;
  const fault = low === high ? "is empty: its ends are equal" : `runs backward. Write ${typed[1]}..${typed[0]}`;
  throw new FairfightError(`The range ${typed[0]}..${typed[1]} of ${label} ${fault}.`);
}
