import type { Rule } from "../../rules/rule.js";

export interface SliderRange {
  min: number;
  max: number;
  step: number;
}

const CHANCE_STEP = 0.01;
/** About as many positions as a hand can tell apart. */
const POSITIONS = 100;

/**
 * What a numeric rule's slider covers. Of a range far wider than the `usual` value, it is the part around that value,
 * stretched to reach each of `others`. The rest can be typed.
 */
export function sliderRange(rule: Rule, usual: number, others: readonly number[]): SliderRange {
  const { kind, min = Number.NEGATIVE_INFINITY, max = Number.POSITIVE_INFINITY } = rule;
  const reach = Math.max(2 * Math.abs(usual), kind === "integer" ? 10 : usual === 0 ? 1 : 0);
  const isShort = kind === "chance" || max - min <= (kind === "integer" ? POSITIONS : 10 * reach);
  const floor = rule.min ?? (usual >= 0 && max > 0 ? 0 : min);
  const low = isShort ? min : Math.min(Math.max(floor, usual - reach), ...others);
  const high = isShort ? max : Math.max(Math.min(max, usual + reach), ...others);
  if (kind === "integer") return { min: Math.ceil(low), max: Math.floor(high), step: 1 };
  const step = high > low ? Number(`1e${Math.floor(Math.log10((5 * (high - low)) / POSITIONS))}`) : CHANCE_STEP;
  // A slider's positions count from its low end, so that end must be round for them to be.
  return { min: Number((Math.ceil(low / step - 1e-9) * step).toPrecision(12)), max: high, step };
}
