// What a designer is after, as they write it in a game or give it to `balance`.
import { FairfightError, quote } from "../base/error.js";
import { matchName } from "../base/names.js";
import { parseChance, parseNumber } from "../base/values.js";
import { requireForward } from "../rules/range-text.js";
import { EVEN, SEATS } from "./evenness.js";
import { splitTarget, type TargetText } from "./target-text.js";

/** Outcomes, measures and names such as "steps.over8", each with what it should be. */
export type Targets<Outcome extends string = string> = { readonly [Name in Outcome]?: TargetValue } & {
  readonly [measure: string]: TargetValue | undefined;
};

/** A value, a range that may be open at one end, or text such as "50%", "45-55%", "8..12" or ">90%". */
export type TargetValue = number | string | { readonly low?: number | string; readonly high?: number | string };

/** A target is met from `low` to `high`, which include the tolerance. An open end is absent. */
export interface Limits {
  /** Unless the target was a range. */
  value?: number;
  low?: number;
  high?: number;
  /** The one end is itself outside, as in ">90%". */
  isStrict?: true;
}

/** What a target is about. */
export interface Subject {
  name: string;
  kind: "outcome" | "measure";
  /** For a measure that is a chance: a boolean, or a tail. */
  isChance?: true;
}

export interface Target extends Subject, Limits {
  /** The target is `seats=even`, and its limit is on how far any seat's chance is from an even share. */
  isEven?: true;
}

/** How a report stands to one of its game's targets. */
export interface Verdict extends Omit<Target, "value"> {
  /** The report's figure: `null` if it is infinite or unknown. Of a table, the score that is farthest from the middle. */
  value: number | null;
  /** What was wanted, unless the target was a range. */
  aim?: number;
  /** `unclear`: the figure's range lies across an end of the target, or it is a stand-in's and the best play's may be
   * judged otherwise. `unknown`: the report has no such figure. */
  verdict: "met" | "low" | "high" | "unclear" | "unknown";
}

/** One percentage point of a chance, or one percent of a mean. */
const USUAL_TOLERANCE = 0.01;
/** Exact figures are right to this, relatively, so one that lands on a target's very edge is inside. */
const ROUNDING = 1e-9;

export function parseTarget(subject: Subject, wanted: TargetValue, within?: number | string): Target {
  const { name } = subject;
  const parse = (typed: string): number =>
    (isChance(subject) ? parseChance : parseNumber)(typed, `The target for ${name}`);
  const given = within === undefined ? undefined : parseTolerance(within);

  if (asksForEven(wanted)) {
    if (!matchName(name, [SEATS]))
      throw new FairfightError(`Only the seats can be even, as in ${SEATS}=${EVEN}, and not ${name}.`);
    return { name: SEATS, kind: "measure", isChance: true, isEven: true, high: given ?? USUAL_TOLERANCE };
  }
  const text = partsOf(wanted);
  if (text.value === undefined) {
    const ends = [lowEndOf(text, wanted, name), text.high];
    const [low, high] = ends.map((end) => (end === undefined ? undefined : parse(end)));
    if (low === undefined && high === undefined) throw new FairfightError(`The range for ${name} has no ends.`);
    if (low !== undefined && high !== undefined) requireForward(low, high, name, ends);
    return { ...subject, low, high, ...(text.isStrict && { isStrict: true }) };
  }
  // In "50 ± 5%" of a chance both are percents, and in "10 ± 20%" of a mean the second is a share of the first.
  const isOneSign = text.within?.endsWith("%") && isBare(text.value);
  const value = parse(isOneSign && isChance(subject) && parseNumber(text.value) > 1 ? `${text.value}%` : text.value);
  const unit = isChance(subject) ? 1 : Math.abs(value) || 1;
  const stated = text.within === undefined ? given : parseTolerance(text.within) * (isOneSign ? unit : 1);
  const tolerance = stated ?? USUAL_TOLERANCE * unit;
  if (isChance(subject) && tolerance >= 1) {
    throw new FairfightError(
      `Every chance is within ${tolerance} of the target for ${name}. Did you mean ${tolerance}%?`,
    );
  }
  return { ...subject, value, low: value - tolerance, high: value + tolerance };
}

export function withVerdict({ value: aim, ...target }: Target, verdict: Verdict["verdict"], figure?: number): Verdict {
  return {
    ...target,
    ...(aim !== undefined && { aim }),
    value: Number.isFinite(figure) ? Number(figure) : null,
    verdict,
  };
}

export function targetOf({ aim, value: _figure, verdict: _verdict, ...target }: Verdict): Target {
  return { ...target, ...(aim !== undefined && { value: aim }) };
}

export function hasTargets({ targets = {} }: { targets?: Targets }): boolean {
  return Object.values(targets).some((wanted) => wanted !== undefined);
}

export function asksForEven(wanted: TargetValue): boolean {
  return typeof wanted === "string" && matchName(wanted, [EVEN]) !== undefined;
}

/** What is wrong with a game's `targets`, as far as that shows before it has run. */
export function findFaultInTargets(outcomes: readonly string[], targets: Targets = {}): string | undefined {
  if (Array.isArray(targets)) return `write the targets by name, as in targets: { ${outcomes[0]}: "60%..70%" }.`;
  try {
    for (const [name, wanted] of Object.entries(targets)) {
      if (wanted !== undefined) parseTarget({ name, kind: outcomes.includes(name) ? "outcome" : "measure" }, wanted);
    }
    return undefined;
  } catch (error) {
    if (error instanceof FairfightError) return error.message;
    throw error;
  }
}

export function isChance(subject: Subject): boolean {
  return subject.kind === "outcome" || subject.isChance === true;
}

/** Whether a number is below the target (-1), in it (0) or above it (1). */
export function sideOf({ low, high, isStrict }: Omit<Limits, "value">, number: number): number {
  const isPast = (excess: number, end: number): boolean =>
    isStrict ? excess >= -ROUNDING * Math.abs(end) : excess > ROUNDING * Math.abs(end);
  if (low !== undefined && isPast(low - number, low)) return -1;
  return high !== undefined && isPast(number - high, high) ? 1 : 0;
}

function partsOf(wanted: TargetValue): TargetText {
  if (typeof wanted !== "object") return splitTarget(String(wanted));
  const [low, high] = [wanted?.low, wanted?.high].map((end) => String(end ?? "") || undefined);
  return { low, high };
}

/** In "45-55%" the one sign serves both ends. In "0.4..55%" it never has. */
function lowEndOf({ low, high }: TargetText, wanted: TargetValue, name: string): string | undefined {
  if (low === undefined || !high?.endsWith("%") || !isBare(low)) return low;
  const [asItIs, inPercent, top] = [low, `${low}%`, high].map((end) => parseNumber(end, `The target for ${name}`));
  if (asItIs >= top) return inPercent < top ? `${low}%` : low;
  if (asItIs === 0 || typeof wanted !== "string" || wanted.includes("..")) return low;
  const readings = `${low}% or at ${Number((100 * asItIs).toPrecision(12))}%`;
  throw new FairfightError(`The target ${quote(wanted)} for ${name} could start at ${readings}. Write one of those.`);
}

function isBare(number: string): boolean {
  return /^[+-]?[\d.,]+$/.test(number);
}

function parseTolerance(typed: number | string): number {
  const tolerance = parseNumber(typed, "The tolerance");
  if (tolerance < 0) throw new FairfightError(`The tolerance can't be below 0, as ${quote(typed)} is.`);
  return tolerance;
}
