// One number out of a report, by name: an outcome's chance, a measure's mean, or something of a measure's
// distribution, as in "steps.over8", "steps.p90" and "laps.perStep".
import { FairfightError } from "../base/error.js";
import { isAboutSeats, unevennessOf } from "../game/evenness.js";
import { STEPS } from "../game/referee.js";
import { isPrecise, type Measure, type Method, type Report } from "../game/report.js";
import type { Subject } from "../game/targets.js";
import { wilson } from "../simulate/interval.js";

/** Where a report has no bound, or an infinite mean, these are infinite. */
export interface Estimate {
  value: number;
  low: number;
  high: number;
  /** For an outcome, the chance of anything else, as 1 − `value` would lose 1e-77. */
  against?: number;
}

export interface Quantity {
  measure: string;
  form: Tail | "p" | "perStep";
  /** The edge of a tail, or the percent of a percentile. */
  amount: number;
}

type Tail = keyof typeof TAILS;

const TAILS = {
  atLeast: { spelt: ">=|≥|at[ _-]?least", holds: (value: number, edge: number) => value >= edge },
  atMost: { spelt: "<=|≤|at[ _-]?most|within", holds: (value: number, edge: number) => value <= edge },
  over: { spelt: ">|over|above|more[ _-]?than", holds: (value: number, edge: number) => value > edge },
  under: { spelt: "<|under|below|(?:less|fewer)[ _-]?than", holds: (value: number, edge: number) => value < edge },
};

const PERCENTILE = String.raw`median|p(?<p>\d\d?(?:\.\d+)?)|(?<nth>\d\d?)(?:st|nd|rd|th)(?:[ _-]?percentile)?`;
const SPELLINGS = [
  ...Object.entries(TAILS).map(([form, { spelt }]) => [
    form,
    String.raw`(?:(?:p|chance)\()?(?<measure>.+?)(?:[.: ]+|(?=[<>≤≥]))(?:${spelt})[: ]*(?<edge>-?\d+(?:\.\d+)?)\)?`,
  ]),
  ["p", `(?<measure>.+?)[.: ]+(?:${PERCENTILE})`],
  ["p", String.raw`(?:${PERCENTILE})(?: of |[.: ]+|\()(?<measure>.+?)\)?`],
  ["perStep", "(?<measure>.+?)(?:[.: ]+per[ _-]?|/)step"],
].map(([form, pattern]) => ({ form: form as Quantity["form"], pattern: new RegExp(`^(?:${pattern})$`, "i") }));

/** What a name asks of a measure, if it asks for more than the mean. */
export function parseQuantity(typed: string): Quantity | undefined {
  for (const { form, pattern } of SPELLINGS) {
    const parts = pattern.exec(typed.trim())?.groups;
    if (parts) return { measure: parts.measure, form, amount: Number(parts.edge ?? parts.p ?? parts.nth ?? 50) };
  }
  return undefined;
}

/** The one spelling that results use. A shell leaves it alone. */
export function nameOf({ measure, form, amount }: Quantity): string {
  if (form === "perStep") return `${measure}.perStep`;
  return form === "p" && amount === 50 ? `${measure}.median` : `${measure}.${form}${amount}`;
}

/** Like `parseQuantity`, but a name of the game's own means what the game says. */
export function quantityIn({ outcomes, measures }: Report, name: string): Quantity | undefined {
  return Object.hasOwn(outcomes, name) || Object.hasOwn(measures, name) ? undefined : parseQuantity(name);
}

/** The measures whose distributions these names are read from. */
export function distributionsFor(names: readonly string[]): string[] {
  const quantities = names.flatMap((name) => parseQuantity(name) ?? []);
  return [...new Set(quantities.filter(({ form }) => form !== "perStep").map(({ measure }) => measure))];
}

/** What a name stands for in these reports. Where the fight never ends, a tally stands for its rate. */
export function subjectIn(reports: readonly Report[], name: string): Subject {
  if (Object.hasOwn(reports[0].outcomes, name)) return { name, kind: "outcome" };
  const neverEnds = ({ outcomes }: Report): boolean => Object.values(outcomes).every(({ high }) => high === 0);
  const measures = reports.map((report) => measureOf(report, name));
  const isRate = name !== STEPS && reports.every(neverEnds) && measures.some(({ perStep }) => perStep !== undefined);
  if (isRate) return { name: nameOf({ measure: name, form: "perStep", amount: 0 }), kind: "measure" };
  const isChance = measures.some((one) => one.isChance) || (quantityIn(reports[0], name)?.form ?? "") in TAILS;
  return { name, kind: "measure", ...(isChance && { isChance }) };
}

/** Why one of these names can't be read from a report, if one can't. */
export function whyUnreadable(report: Report, names: readonly string[]): string | undefined {
  const needed = distributionsFor(names.filter((name) => quantityIn(report, name)));
  const name = needed.find((one) => measureOf(report, one).distribution === undefined);
  return name && `The distribution of ${name} is out of reach, so it has no percentiles or tails. Use its mean.`;
}

/** How a figure was found. A distribution may be simulated in a report that is otherwise worked out. */
export function methodOf(report: Report, name: string): Method {
  const quantity = quantityIn(report, name);
  const isSampled = quantity && quantity.form !== "perStep" && measureOf(report, quantity.measure).games;
  return isSampled ? "simulation" : report.method;
}

export function estimateOf(report: Report, name: string): Estimate {
  if (Object.hasOwn(report.outcomes, name)) {
    const { probability, low, high } = report.outcomes[name];
    const others = Object.entries(report.outcomes).filter(([other]) => other !== name);
    const against = others.reduce((sum, [, other]) => sum + other.probability, report.endless);
    return { value: probability, low, high, against };
  }
  if (isAboutSeats(report, name)) return unevennessOf(report, name);
  const quantity = quantityIn(report, name);
  if (quantity === undefined) return meanOf(report, name);
  const { measure, form, amount } = quantity;
  if (form === "perStep") return rateOf(report, measure);
  const fault = whyUnreadable(report, [name]);
  if (fault !== undefined) throw new FairfightError(fault, { kind: "no-answer" });
  if (form === "p") return percentileOf(report, measure, amount / 100);
  return tailOf(report, measure, (value) => TAILS[form].holds(value, amount));
}

/** A tally that no game touched is missing from the report. */
function measureOf({ measures }: Report, name: string): Measure {
  return Object.hasOwn(measures, name) ? measures[name] : { mean: 0, distribution: [[0, 1]] };
}

function meanOf(report: Report, name: string): Estimate {
  const { mean, low = mean, high = mean } = measureOf(report, name);
  const value = mean ?? Number.POSITIVE_INFINITY;
  // The report says that it never varied.
  if (Number(report.games) > 1 && low === null && high === null) return { value, low: value, high: value };
  return {
    value,
    low: low ?? (mean === null ? value : Number.NEGATIVE_INFINITY),
    high: high ?? Number.POSITIVE_INFINITY,
  };
}

/** A fight that ends has the rate of one fight after another. */
function rateOf(report: Report, name: string): Estimate {
  const { perStep } = measureOf(report, name);
  if (perStep !== undefined) return { value: perStep, low: perStep, high: perStep };
  const [total, steps] = [meanOf(report, name), meanOf(report, STEPS)];
  const ends = [total.low, total.high].flatMap((amount) => [amount / steps.low || 0, amount / steps.high || 0]);
  return { value: total.value / steps.value || 0, low: Math.min(...ends), high: Math.max(...ends) };
}

function tailOf(report: Report, name: string, holds: (value: number) => boolean): Estimate {
  const { rows, shareOf, farEnd } = distributionOf(report, name);
  const where = (counts: (value: number) => boolean): Estimate => shareOf(total(rows.filter(([one]) => counts(one))));
  return {
    value: where(holds).value,
    low: where((value) => holds(value) && holds(farEnd(value))).low,
    high: where((value) => holds(value) || holds(farEnd(value))).high,
  };
}

/** The least value with that share at or under it. Its range is that of the values for which this may be so. */
function percentileOf(report: Report, name: string, share: number): Estimate {
  const { rows, shareOf, farEnd } = distributionOf(report, name);
  let atMost = 0;
  const shares = rows.map(([, chance]) => {
    atMost += chance;
    return shareOf(atMost);
  });
  const first = (end: "value" | "low" | "high"): number =>
    rows[shares.findIndex((one) => one[end] >= share - 1e-12)]?.[0] ?? Number.POSITIVE_INFINITY;
  const [low, high] = [first("high"), first("low")];
  return { value: first("value"), low: Math.min(low, farEnd(low)), high: Math.max(high, farEnd(high)) };
}

interface Listing {
  /** What grows for ever in a fight that never ends is listed as infinite. */
  rows: [number, number][];
  /** The range of a sum of the rows' chances. */
  shareOf(share: number): Estimate;
  /** A row stands for the values from its own to this one. */
  farEnd(value: number): number;
}

function distributionOf(report: Report, name: string): Listing {
  const { mean, distribution = [], rounding = 0, games = report.games } = measureOf(report, name);
  const unlisted = Math.max(0, 1 - total(distribution));
  const endless = mean === null ? Math.min(unlisted, report.endless) : 0;
  const doubt = report.method === "simulation" || isPrecise(report) ? 0 : unlisted - endless;
  return {
    rows: [...distribution, [Number.POSITIVE_INFINITY, endless]],
    shareOf(share) {
      const value = Math.min(1, share);
      const { low, high } = games ? wilson(Math.round(value * games), games) : { low: value, high: value };
      return { value, low, high: Math.min(1, high + doubt) };
    },
    farEnd: (value) => value * (1 + rounding),
  };
}

function total(rows: readonly [number, number][]): number {
  return rows.reduce((sum, [, chance]) => sum + chance, 0);
}
