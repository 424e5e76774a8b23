import { type Chance, doubtIn, gamesCounted, type Method, type Report } from "../game/report.js";
import { wilson } from "../simulate/interval.js";
import { DIGITS, decimalsFor, formatDecimals, formatNumber, formatPercent, roundBound } from "./number.js";

/** A figure as people read it, with no digit that isn't known. */
export interface Figure {
  /** "49.4276%", "8.79e-77", "<0.004%", "12% to 57%", "at least 3.5". It can stand alone. */
  text: string;
  /** For a simulated figure, its 95% interval: "49.1% to 49.8%". */
  interval?: string;
}

/** Below this, a chance is clearer as a power of ten than as a percentage. */
const SMALLEST_PERCENTAGE = 1e-6;

/** An outcome's chance. It reads 0% or 100% only if the report proves that. */
export function outcomeFigure(report: Report, outcome: string): Figure {
  const { method, gain = 0, repliesCycle, outcomes } = report;
  if (isCertain(report, outcome)) return { text: "100%" };
  if (repliesCycle) return { text: formatPercent(outcomes[outcome].probability, 0) };
  // Play that is off by the gain has chances that may be off by about as much.
  const digits = method === "equilibrium" ? Math.max(2, Math.min(DIGITS, Math.floor(-Math.log10(gain)))) : DIGITS;
  return chanceFigure(outcomes[outcome], method, digits);
}

/** Each way that the fight can go, never ending included. */
export function outcomeRows(report: Report): (Figure & { name: string; chance: number })[] {
  const { outcomes, endless } = report;
  const rows = Object.keys(outcomes).map((name) => ({
    name,
    chance: outcomes[name].probability,
    ...outcomeFigure(report, name),
  }));
  return endless > 0 ? [...rows, { name: "never ends", chance: endless, text: formatEndless(report) }] : rows;
}

/** Whether the report proves that the fight ends this way. */
export function isCertain(report: Report, outcome: string): boolean {
  return isOnlyEnd(report, outcome) && report.outcomes[outcome].low > 1 - 1e-9;
}

/** Whether the report rules out every other outcome, and shows no way for the fight to stall. */
export function isOnlyEnd({ outcomes, endless }: Report, outcome: string): boolean {
  return endless === 0 && Object.entries(outcomes).every(([name, { high }]) => name === outcome || high === 0);
}

/** The chance that the fight never ends. */
export function formatEndless({ endless, method, outcomes }: Report): string {
  const neverEnds = Object.values(outcomes).every(({ high }) => high === 0);
  if (neverEnds) return "100%";
  return chanceFigure({ probability: endless, low: endless, high: endless + doubtIn({ outcomes }) }, method).text;
}

/** The chance of a report's condition. */
export function formatGiven({ given, method }: Report): string {
  return given === undefined || given.low === 1 ? "100%" : chanceFigure(given, method).text;
}

/** The chance of one bar of a report's distribution, in few digits. */
export function formatShare(report: Report, share: number, digits = 3): string {
  const { method } = report;
  const games = gamesCounted(report) ?? 0;
  if (method === "simulation") return simulatedFigure(wilson(Math.round(share * games), games)).text;
  return chanceFigure({ probability: share, low: share, high: share + doubtIn(report) }, method, digits).text;
}

/** A chance that may be short of certain, however near to 1 its number is. */
export function chanceFigure(chance: Chance, method: Method, mostDigits = DIGITS): Figure {
  const { low, high } = chance;
  if (method === "simulation" && low < high) return simulatedFigure(chance);
  if (method === "exact" || low === high) return { text: formatChance(chance.probability, mostDigits) };
  for (let digits = mostDigits; digits >= 2; digits--) {
    const [lowText, highText] = [formatChance(low, digits), formatChance(high, digits)];
    if (lowText === highText && (digits === mostDigits || !lowText.startsWith(">"))) return { text: lowText };
  }
  if (low === 0) return { text: high > 0.99 ? "0% to 100%" : `<${bound(high, decimalsFor(high, 2), "high")}` };
  const ends = [
    bound(low, Math.max(decimalsFor(high - low, 2), decimalsFor(low, 1)), "low"),
    bound(high, decimalsFor(high - low, 2), "high"),
  ];
  return { text: ends.join(" to ") };
}

/** A known chance: 75%, 49.4276%, 8.79e-77. A 1 reads ">99.9999%", as 1 − 1e-77 is the same number. */
export function formatChance(chance: number, digits = DIGITS): string {
  if (chance === 0) return "0%";
  if (chance < SMALLEST_PERCENTAGE) return formatNumber(chance, digits);
  // Small percentages get fewer digits, so that a column of them stays narrow.
  const shown = chance < 0.001 ? Math.min(digits, 3) : digits;
  const text = formatNumber(Math.max(chance * 100, 1e-4), shown);
  return Number(text) >= 100 ? `>${formatNumber(100 - 10 ** (2 - digits), digits)}%` : `${text}%`;
}

function simulatedFigure({ probability, low, high }: Chance): Figure {
  // The last digit shown is the first that the interval leaves in doubt.
  const decimals = Math.max(2, decimalsFor((high - low) / 2, 1));
  const [lowText, highText] = [bound(low, decimals, "low"), bound(high, decimals, "high")];
  const interval = `${lowText} to ${highText}`;
  const rounded = Number(probability.toFixed(decimals));
  if (rounded === 0) return { text: `<${highText}`, interval };
  if (rounded === 1) return { text: `>${lowText}`, interval };
  return { text: percentage(rounded, decimals), interval };
}

function bound(chance: number, decimals: number, side: "low" | "high"): string {
  return percentage(roundBound(chance, decimals, side), decimals);
}

/** `decimals` counts those of the chance, not of the percentage. */
function percentage(chance: number, decimals: number): string {
  if (chance === 0 || chance >= 1) return chance === 0 ? "0%" : "100%";
  if (chance < SMALLEST_PERCENTAGE) return formatNumber(chance, Math.max(1, decimals - decimalsFor(chance, 1) + 1));
  return `${formatDecimals(chance * 100, decimals - 2)}%`;
}
