// The ways in which people type a target, taken apart. What the pieces are worth is for `targets.ts` to say.
import { FairfightError, quote } from "../base/error.js";
import { splitRange } from "../rules/range-text.js";

/** A `value`, perhaps with how far from it will do, or the ends of a range. */
export interface TargetText {
  value?: string;
  within?: string;
  low?: string;
  high?: string;
  /** The one end is itself outside, as in `>90%`. */
  isStrict?: true;
}

export function splitTarget(typed: string): TargetText {
  const ends = splitRange(typed);
  if (ends !== undefined) return { low: ends[0] || undefined, high: ends[1] || undefined };
  // Wide signs and hard spaces, but not ½, whose meaning `parseNumber` guards.
  const text = typed.replace(/\P{No}/gu, (sign) => sign.normalize("NFKC")).trim();
  for (const [pattern, more] of forms()) {
    const parts = new RegExp(`^${pattern}$`, "iu").exec(text)?.groups;
    if (parts)
      return { ...Object.fromEntries(Object.entries(parts).map(([key, part]) => [key, part.trim()])), ...more };
  }
  return { value: typed };
}

/** Reads `win=45-55%` or `win>90%`. The last sign parts the two, as a name may hold one too: `steps>=8=..10%`. */
export function splitNamedTarget(typed: string): [name: string, wanted: string] {
  const [, name, sign, rest] = /^(.*?[^<>≤≥=\s])\s*(?:=\s*)??([<>≤≥]=?|=)([^<>≤≥=]*)$/s.exec(typed.trim()) ?? [];
  if (rest?.trim()) return [name, sign === "=" ? rest : sign + rest];
  throw new FairfightError(
    `Write a target as in win=50%, steps=8..12, steps.over8=..10% or, in quotes for the shell, "win>90%", not ${quote(typed)}.`,
  );
}

/** Not a constant, which a bundler would keep in a player that ships. */
function forms(): [pattern: string, more?: TargetText][] {
  // A dash parts two numbers only after the end of one, so -5 and 1e-3 stay whole.
  const numberEnded = String.raw`(?<=[\d%]\s*)`;
  return [
    ["(?:>=|=>|≥|at least)(?<low>.+)"],
    ["(?:<=|=<|≤|at most|up to)(?<high>.+)"],
    [String.raw`(?<low>.+?)(?:\+|or more)`],
    ["(?<high>.+?)or (?:less|fewer)"],
    ["(?:>|over|above|more than)(?<low>.+)", { isStrict: true }],
    ["(?:<|under|below|(?:less|fewer) than)(?<high>.+)", { isStrict: true }],
    [String.raw`(?<value>.+?)(?:±|\+/?[-−])(?<within>.+)`],
    ["between (?<low>.+?) and (?<high>.+)"],
    [String.raw`(?:from )?(?<low>.+?)${numberEnded}(?:to|[\p{Pd}−~])(?<high>.+)`],
  ];
}
