// The values that a designer would try for a rule, when nobody has said which.
import { FairfightError } from "../base/error.js";
import type { Rule, RuleValue } from "../rules/rule.js";
import { diceLadder, nudgeDice } from "./dice-steps.js";
import { stepFrom, type Variation } from "./vary.js";

/** One face of a d20. */
const CHANCE_NUDGE = 0.05;
const NUMBER_NUDGE = 0.1;

/** About `steps` round values across a chance or a short range, else from half the start to twice it. */
export function usualValues({ name, declared }: Variation, start: RuleValue, steps: number): RuleValue[] {
  if (declared.kind === "text") {
    throw new FairfightError(`${name} is text, so list the values to try, as in ${name}=first,second.`);
  }
  if (declared.kind === "dice") return diceLadder(String(start));
  if (typeof start !== "number" || declared.kind === "oneOf") return [...(declared.options ?? [false, true])];

  const { kind, min = Number.NEGATIVE_INFINITY, max = Number.POSITIVE_INFINITY } = declared;
  const isShort = kind === "chance" || max - min <= (kind === "integer" ? steps : 4 * Math.abs(start));
  const reach = Math.max(Math.abs(start), kind === "integer" ? 4 : start === 0 ? 1 : 0);
  const floor = declared.min ?? (start > 0 ? 0 : min);
  const [low, high] = isShort ? [min, max] : [Math.max(floor, start - reach / 2), Math.min(max, start + reach)];
  if (low === high) return [low];
  const step = Math.max(kind === "integer" ? 1 : 0, roundStep((high - low) / steps));
  const first = Math.ceil(low / step - 1e-9);
  const length = Math.floor(high / step + 1e-9) - first + 1;
  return Array.from({ length }, (_, index) => stepFrom(0, step, first + index));
}

/** A sensible small change each way, as far as the rule allows; for a flag or a choice, each other value. */
export function nudgesOf(declared: Rule, start: RuleValue): RuleValue[] {
  if (declared.kind === "text") return [];
  if (declared.kind === "dice") return nudgeDice(String(start));
  if (typeof start !== "number" || declared.kind === "oneOf") {
    return (declared.options ?? [false, true]).filter((option) => option !== start);
  }
  const { min = Number.NEGATIVE_INFINITY, max = Number.POSITIVE_INFINITY } = declared;
  const size = nudgeSize(declared, start);
  // To two digits of the nudge, so that 1/3 goes to 28.3%.
  const exponent = declared.kind === "integer" ? 0 : Math.floor(Math.log10(size)) - 1;
  const rounded = (value: number): number => Number(`${Math.round(value / 10 ** exponent)}e${exponent}`);
  const nudged = [-1, 1].map((way) => Math.min(max, Math.max(min, rounded(start + way * size))));
  return nudged.filter((value) => value !== start);
}

/** The least of 1, 2, 5, 10, 20… (or 0.5, 0.2…) that is at least `size`. */
export function roundStep(size: number): number {
  const exponent = Math.floor(Math.log10(size));
  const steps = [1, 2, 5, 10].map((digit) => Number(`${digit}e${exponent}`));
  return steps.find((step) => step >= size * (1 - 1e-9)) ?? steps[3];
}

function nudgeSize({ kind, min, max }: Rule, start: number): number {
  if (kind === "integer") return Math.max(1, Math.round(Math.abs(start) * NUMBER_NUDGE));
  // Five points would wipe out a 2% chance, so near never and always the nudge is half of what is left.
  if (kind === "chance") return Math.min(CHANCE_NUDGE, Math.min(start, 1 - start) / 2 || CHANCE_NUDGE);
  const span = min !== undefined && max !== undefined ? max - min : 1;
  return (Math.abs(start) || span) * NUMBER_NUDGE;
}
