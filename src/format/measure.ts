import type { Measure, Method } from "../game/report.js";
import { chanceFigure, type Figure } from "./chance.js";
import { DIGITS, decimalsFor, formatDecimals, formatNumber, roundBound } from "./number.js";

/** A measure's mean, with no digit that isn't known. */
export function measureFigure({ mean, low, high, isChance, perStep }: Measure, method: Method): Figure {
  if (isChance && mean !== null) {
    if (low === undefined && mean === 1) return { text: "100%" };
    return chanceFigure(
      { probability: mean, low: low === undefined ? mean : (low ?? 0), high: high === undefined ? mean : (high ?? 1) },
      method,
    );
  }
  if (mean === null && perStep !== undefined) return { text: `${formatNumber(perStep)} a step` };
  if (mean === null) return { text: "infinite" };
  if (low === undefined || high === undefined || (low === high && low !== null)) return { text: formatNumber(mean) };
  if (low === null && high === null && method === "simulation")
    return { text: formatNumber(mean), interval: "never varied" };
  if (low === null && high === null) return { text: `about ${formatNumber(mean, 3)}` };
  if (high === null) return { text: `at least ${oneSided(low ?? mean, "low")}` };
  if (low === null) return { text: `at most ${oneSided(high, "high")}` };

  if (method === "simulation") {
    // The last digit shown is the first that the interval leaves in doubt.
    const decimals = decimalsFor(Math.min(mean - low, high - mean) || (high - low) / 2, 1);
    return { text: formatDecimals(mean, decimals), interval: range(low, high, decimals) };
  }
  for (let digits = DIGITS; digits >= 2; digits--) {
    if (formatNumber(low, digits) === formatNumber(high, digits)) return { text: formatNumber(low, digits) };
  }
  // Around zero no digit is significant, but some decimals are still known.
  const isZero = low <= 0 && high >= 0 && formatDecimals(low, DIGITS) === formatDecimals(high, DIGITS);
  return { text: isZero ? formatDecimals(0, DIGITS) : range(low, high, decimalsFor(high - low, 2)) };
}

function range(low: number, high: number, decimals: number): string {
  const ends = [roundBound(low, decimals, "low"), roundBound(high, decimals, "high")];
  return ends.map((end) => formatDecimals(end, decimals)).join(" to ");
}

function oneSided(value: number, side: "low" | "high"): string {
  // 1.9999999999 is 2 to within the engine's accuracy, and shouldn't read "at least 1.99999".
  const settled = Number(value.toPrecision(9));
  // A power of ten is shown with three digits, and must not be rounded a second time.
  const digits = Math.abs(settled) < 1e-4 || Math.abs(settled) >= 1e15 ? 3 : DIGITS;
  return formatNumber(roundBound(settled, decimalsFor(settled, digits), side));
}
