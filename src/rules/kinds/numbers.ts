import { parseChance, parseInteger, parseNumber, requireWithin } from "../../base/values.js";
import { decimalTiers, fractionTiers, roundest, roundStep, stepFrom } from "../round-values.js";
import type { Allowed, Kind } from "./kind.js";

/** The share of its value by which a number is nudged. */
const NUDGE = 0.1;
/** One face of a d20. */
const CHANCE_NUDGE = 0.05;
/** Up to here, no whole number is rounder than another. */
const SMALL_COUNT = 20;

export const integer: Kind<number> = {
  parse: (typed, allowed, name) => requireWithin(parseInteger(numeric(typed), name), allowed, name),
  usualValues(start, allowed, count) {
    const [low, high] = usualRange(start, allowed, count, Math.max(Math.abs(start), 4));
    return multiples(low, high, Math.max(1, roundStep((high - low) / count)));
  },
  nudges: (start, allowed) => eachWay(start, allowed, Math.max(1, Math.round(Math.abs(start) * NUDGE)), 0),
  amountOf: Number,
  scale: {
    isWhole: true,
    unitAt: sizeOf,
    roundValues(low, high, near) {
      const size = Math.max(-low, high);
      const steps = size <= SMALL_COUNT ? [[1]] : decimalTiers(size).filter(([step]) => step >= 1);
      return roundest(steps, low, high, near);
    },
  },
};

export const number: Kind<number> = {
  parse: (typed, allowed, name) => requireWithin(parseNumber(numeric(typed), name), allowed, name),
  usualValues(start, allowed, count) {
    const [low, high] = usualRange(start, allowed, 4 * Math.abs(start), sizeOf(start));
    return multiples(low, high, roundStep((high - low) / count));
  },
  nudges(start, allowed) {
    const span = Number(allowed.max) - Number(allowed.min);
    return eachWay(start, allowed, (Math.abs(start) || span || 1) * NUDGE);
  },
  amountOf: Number,
  scale: {
    isWhole: false,
    unitAt: sizeOf,
    roundValues: (low, high, near) => roundest(decimalTiers(Math.max(-low, high)), low, high, near),
  },
};

export const chance: Kind<number> = {
  parse: (typed, allowed, name) => requireWithin(parseChance(numeric(typed), name), allowed, name),
  usualValues: (_, { min = 0, max = 1 }, count) => multiples(min, max, roundStep((max - min) / count)),
  // Five points would wipe out a 2% chance, so near never and always the nudge is half of what is left.
  nudges: (start, allowed) =>
    eachWay(start, allowed, Math.min(CHANCE_NUDGE, Math.min(start, 1 - start) / 2 || CHANCE_NUDGE)),
  amountOf: Number,
  scale: {
    isWhole: false,
    unitAt: () => 1,
    roundValues: (low, high, near) => roundest([...fractionTiers, ...decimalTiers(high)], low, high, near),
  },
};

function numeric(typed: string | number | boolean): string | number {
  return typeof typed === "number" ? typed : String(typed);
}

function sizeOf(start: number): number {
  return Math.abs(start) || 1;
}

/** All of a range that is no longer than `short`; else from half of `reach` below the start to all of it above. */
function usualRange(start: number, allowed: Allowed<number>, short: number, reach: number): [number, number] {
  const { min = Number.NEGATIVE_INFINITY, max = Number.POSITIVE_INFINITY } = allowed;
  const floor = allowed.min ?? (start > 0 ? 0 : min);
  return max - min <= short ? [min, max] : [Math.max(floor, start - reach / 2), Math.min(max, start + reach)];
}

function multiples(low: number, high: number, step: number): number[] {
  if (low === high) return [low];
  const first = Math.ceil(low / step - 1e-9);
  const length = Math.floor(high / step + 1e-9) - first + 1;
  return Array.from({ length }, (_, index) => stepFrom(0, step, first + index));
}

/** By default it rounds to two digits of the nudge, so that 1/3 goes to 28.3%. */
function eachWay(
  start: number,
  { min = Number.NEGATIVE_INFINITY, max = Number.POSITIVE_INFINITY }: Allowed<number>,
  size: number,
  exponent = Math.floor(Math.log10(size)) - 1,
): number[] {
  const rounded = (value: number): number => Number(`${Math.round(value / 10 ** exponent)}e${exponent}`);
  const nudged = [start - size, start + size].map((value) => Math.min(max, Math.max(min, rounded(value))));
  return nudged.filter((value) => value !== start);
}
