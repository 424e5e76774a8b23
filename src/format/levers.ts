import { estimateOf } from "../evaluate/quantity.js";
import type { Levers, Nudge } from "../studies/levers.js";
import { formatNumber } from "./number.js";

/** What a nudge does: "×2.5" or "÷1.3e7" to the odds, "+0.42" to a mean. */
export function formatShift(levers: Levers, nudge: Nudge): string {
  const { shift } = nudge;
  const isUp = shiftOf(levers, nudge) > 0;
  if (shift === 0) return "same";
  if (levers.scale === "mean") return `${isUp ? "+" : "-"}${shift === null ? "∞" : formatNumber(Math.abs(shift), 3)}`;
  return `${isUp ? "×" : "÷"}${shift === null ? "∞" : formatFactor(Math.abs(shift))}`;
}

/** Each nudge's bar, from -1 to 1. An infinite shift is longer than any other. */
export function barLengths(levers: Levers): (nudge: Nudge) => number {
  const shifts = levers.levers.flatMap(({ nudges }) => nudges.map(({ shift }) => shift));
  const longest = Math.max(...shifts.map((shift) => Math.abs(shift ?? 0))) * (shifts.includes(null) ? 1.2 : 1);
  return (nudge) => Math.max(-1, Math.min(1, shiftOf(levers, nudge) / (longest || 1)));
}

function shiftOf({ start, show }: Levers, { shift, report }: Nudge): number {
  if (shift !== null) return shift;
  // Near certainty the chance itself rounds to 1, so look at what the other outcomes keep.
  const [before, after] = [start, report].map((one) => estimateOf(one, show));
  const rise = after.value - before.value || Number(before.against) - Number(after.against);
  return rise > 0 ? Number.POSITIVE_INFINITY : Number.NEGATIVE_INFINITY;
}

function formatFactor(logFactor: number): string {
  const powers = logFactor / Math.LN10;
  if (powers >= 5) return `${(10 ** (powers % 1)).toFixed(1)}e${Math.floor(powers)}`;
  return formatNumber(Math.exp(logFactor), logFactor < 0.01 ? 5 : 3);
}
