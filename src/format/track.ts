// The wording of `track`, for the terminal and the browser alike.

import type { Report, TrackPoint } from "../game/report.js";
import { roundStep } from "../rules/round-values.js";
import { decimalsFor, formatCount, formatDecimals, formatNumber, formatPercent } from "./number.js";
import { columnsFor, type Section } from "./summary.js";

const MOST_ROWS = 24;
const BAND_WIDTH = 30;
/** Past this, the few fights that are left would take up most of a chart. */
const FEWEST_GOING = 0.01;

/** The part of a track that is worth drawing. */
export function drawnPart(points: readonly TrackPoint[]): TrackPoint[] {
  return points.filter(({ going }) => going >= FEWEST_GOING);
}

export function describeTracking({ tracked }: Report): string {
  return `Among the fights still going, from ${formatCount(tracked?.games ?? 0, "sampled game")}, seed ${tracked?.seed}.`;
}

/** A row for each step, or for every so many, with the middle 80% as a band and the mean as a mark in it. */
export function trackSection(report: Report, name: string): Section {
  const whole = report.tracks?.[name] ?? [];
  const points = drawnPart(whole);
  if (points.length === 0) return {};
  const stride = points.length > MOST_ROWS ? Math.ceil(roundStep((2 * points.length) / MOST_ROWS)) : 1;
  const rows = points.filter(({ step }, at) => step % stride === 0 || at === points.length - 1);
  const ends = rows.flatMap(({ mean, low, high }) => [mean, low, high]);
  const [least, most] = [Math.min(0, ...ends), Math.max(0, ...ends)];
  const placeOf = (value: number): number => Math.round(((value - least) / (most - least || 1)) * (BAND_WIDTH - 1));
  const band = ({ mean, low, high }: TrackPoint): string =>
    Array.from({ length: placeOf(Math.max(mean, high)) + 1 }, (_, at) =>
      at === placeOf(mean) ? "█" : at >= placeOf(low) && at <= placeOf(high) ? "░" : " ",
    ).join("");
  const decimals = Math.max(0, decimalsFor(Math.max(most, -least) || 1, 3));
  const { figures } = columnsFor(rows);
  return {
    title: `${name} through the fight`,
    table: [
      figures("Step", ({ step }) => formatNumber(step)),
      figures("Still going", ({ going }) => formatPercent(going, 0)),
      figures("Mean", ({ mean }) => formatDecimals(mean, decimals)),
      figures("Middle 80%", ({ low, high }) =>
        [...new Set([low, high].map((end) => formatNumber(end, 3)))].join(" to "),
      ),
      { cells: rows.map(band), kind: "bars" },
    ],
    notes: [
      `${describeTracking(report)}${points.length < whole.length ? ` Under ${formatPercent(FEWEST_GOING, 0)} of them go on for longer.` : ""}`,
    ],
  };
}
