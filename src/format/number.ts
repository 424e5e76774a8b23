import { grouped } from "../base/error.js";

/** The significant digits shown of a figure that is known exactly. */
export const DIGITS = 6;

/** A number to some significant digits, or all its whole ones: 3.5, 5.83520, 1,234,568, 8.79e-77. */
export function formatNumber(value: number, digits = DIGITS): string {
  if (value === 0 || !Number.isFinite(value)) return String(value);
  if (Math.abs(value) < 1e-4 || Math.abs(value) >= 1e15) return scientific(value, digits);
  const text = formatDecimals(value, Math.max(0, decimalsFor(value, digits)));
  // 3.5 is the whole truth. 3.50000 is rounded from something else.
  const isWholeTruth = Math.abs(Number(text.replaceAll(",", "")) - value) <= 1e-9 * Math.abs(value);
  return isWholeTruth && text.includes(".") ? text.replace(/\.?0+$/, "") : text;
}

/** A number to a fixed count of decimals, with its thousands marked. At -2 decimals, 12,345 is 12,300. */
export function formatDecimals(value: number, decimals: number): string {
  if (Math.abs(value) >= 1e15 || decimals > 20) return scientific(value, 3);
  const unit = 10 ** Math.max(0, -decimals);
  const [whole, fraction] = (Math.abs(value) / unit).toFixed(Math.max(0, decimals)).split(".");
  const text = grouped(Number(whole) * unit) + (fraction === undefined ? "" : `.${fraction}`);
  return value < 0 && /[1-9]/.test(text) ? `-${text}` : text;
}

/** How many decimals show `digits` significant digits of `value`. Negative when they end left of the point. */
export function decimalsFor(value: number, digits: number): number {
  return digits - 1 - Number(value.toExponential(digits - 1).split("e")[1]);
}

/** Rounds away from the middle of an interval, so that the bounds shown still hold. */
export function roundBound(value: number, decimals: number, side: "low" | "high"): number {
  const [digits, exponent] = value.toExponential().split("e");
  const scaled = Number(`${digits}e${Number(exponent) + decimals}`);
  if (Math.abs(scaled) >= 1e15) return value;
  return Number(`${side === "low" ? Math.floor(scaled) : Math.ceil(scaled)}e${-decimals}`);
}

/** A share to a fixed count of decimals. Only never and always show as 0% and 100%. */
export function formatPercent(share: number, decimals = 1): string {
  const [percent, least] = [100 * share, 10 ** -decimals];
  if (share === 0 || share === 1) return `${percent}%`;
  if (percent < least / 2) return `<${least}%`;
  return percent >= 100 - least / 2 ? `>${100 - least}%` : `${percent.toFixed(decimals)}%`;
}

/** "a, b and c". The end of a long list is only counted. */
export function formatList(words: readonly string[], joint = "and", most = 6): string {
  const named = words.length > most + 1 ? [...words.slice(0, most), `${words.length - most} others`] : words;
  return named.length === 1 ? named[0] : `${named.slice(0, -1).join(", ")} ${joint} ${named.at(-1)}`;
}

/** "1 game", "100,000 games". */
export function formatCount(count: number, noun: string): string {
  return `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;
}

function scientific(value: number, digits: number): string {
  return value.toExponential(Math.min(digits, 3) - 1).replace("e+", "e");
}
