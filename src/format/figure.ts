import { estimateOf, isUnreported, methodOf, quantityIn, subjectIn } from "../evaluate/quantity.js";
import { isAboutSeats, SEATS, seatOutcomes } from "../game/evenness.js";
import type { Report } from "../game/report.js";
import { type Figure, outcomeFigure } from "./chance.js";
import { measureFigure } from "./measure.js";
import { formatNumber, formatPercent } from "./number.js";

/** An outcome's chance, a measure's mean, or whatever else `name` is, such as "steps.over8". */
export function namedFigure(report: Report, name: string): Figure {
  if (Object.hasOwn(report.outcomes, name)) return outcomeFigure(report, name);
  if (name === SEATS && isAboutSeats(report, name)) {
    const ranked = seatOutcomes(report).sort((a, b) => report.outcomes[a].probability - report.outcomes[b].probability);
    const ends = [ranked[0], ranked[ranked.length - 1]];
    return { text: ends.map((seat) => `${outcomeFigure(report, seat).text} (${seat})`).join(" to ") };
  }
  if (isUnreported(report, name)) return { text: "not reported" };
  const { mean: own, isChance, isText } = report.measures[name] ?? {};
  if (isText) return { text: "a text" };
  if (report.repliesCycle && typeof own === "number")
    return { text: isChance ? formatPercent(own, 0) : `about ${formatNumber(own, 2)}` };
  if (Object.hasOwn(report.measures, name)) return measureFigure(report.measures[name], report.method);
  const form = quantityIn(report, name)?.form;
  // A tally that no game touched is missing from the report.
  if (form === undefined) return { text: "0" };
  const { value, low, high, against } = estimateOf(report, name);
  if (against === 0) return { text: "100%" };
  if (form === "p") {
    const [text, from, to] = [value, low, high].map((one) => (Number.isFinite(one) ? formatNumber(one) : "infinite"));
    return from === to ? { text } : { text, interval: `${from} to ${to}` };
  }
  const [mean, from, to] = [value, low, high].map((one) => (Number.isFinite(one) ? one : null));
  return measureFigure(
    { mean, low: from, high: to, isChance: subjectIn([report], name).isChance },
    methodOf(report, name),
  );
}

/** "chance of win", "mean steps", "chance of steps over 8", "90th percentile of steps". */
export function figureName(report: Report, name: string): string {
  const { outcomes, measures } = report;
  const quantity = quantityIn(report, name);
  if (quantity === undefined) {
    return `${Object.hasOwn(outcomes, name) || measures[name]?.isChance ? "chance of" : "mean"} ${name}`;
  }
  const { measure, form, amount } = quantity;
  if (form === "perStep") return `rate of ${measure} per step`;
  if (form === "is") return `chance of ${name}`;
  if (form !== "p")
    return `chance of ${measure} ${form.replace(/[A-Z]/, (letter) => ` ${letter.toLowerCase()}`)} ${amount}`;
  const ending = Math.floor(amount / 10) === 1 ? "th" : (["th", "st", "nd", "rd"][amount % 10] ?? "th");
  return amount === 50 ? `median ${measure}` : `${amount}${ending} percentile of ${measure}`;
}
