// One number out of a report, by name: an outcome's chance, a measure's mean, or something of a measure's distribution.
import { FairfightError, quote } from "../base/error.js";
import { passes, type Test } from "../game/condition.js";
import { isAboutSeats, unevennessOf } from "../game/evenness.js";
import { STEPS } from "../game/referee.js";
import {
  doubtIn,
  gamesCounted,
  isPrecise,
  type Measure,
  type Method,
  type Report,
  textsOf,
  UNREPORTED,
} from "../game/report.js";
import type { Subject } from "../game/targets.js";
import { wilson } from "../simulate/interval.js";
import { isTest, nameOf, nameOfText, parseQuantity, type Quantity } from "./quantity-name.js";

/** Where a report has no bound, or an infinite mean, these are infinite. */
export interface Estimate {
  value: number;
  low: number;
  high: number;
  /** For an outcome, the chance of anything else, as 1 − `value` would lose 1e-77. For a tail, 0 if it is certain. */
  against?: number;
}

/** Of each report, for a table that has a place for every figure. */
const MOST_TEXTS = 50;
const MOST_TEXTS_NAMED = 8;

/** The names of all the figures of these reports' measures: each mean, and the chance of each text. */
export function figuresIn(reports: readonly Report[]): string[] {
  const entries = reports.flatMap(({ measures }) => Object.entries(measures));
  const texts = new Set(entries.filter(([, { isText }]) => isText).map(([name]) => name));
  const names = entries.flatMap(([name, measure]) =>
    texts.has(name)
      ? textsOf(measure)
          .slice(0, MOST_TEXTS)
          .map(([text]) => nameOfText(name, text))
      : name,
  );
  return [...new Set(names)];
}

/** The same reports, where each says so if it lacks one of `measures()` that another has. A missing tally is just 0. */
export function withSameMeasures<Whole extends Report>(reports: readonly Whole[]): Whole[] {
  const tallies = new Set(reports.flatMap(({ tallies = [] }) => tallies));
  const names = [...new Set(reports.flatMap(({ measures }) => Object.keys(measures)))].filter(
    (name) => !tallies.has(name),
  );
  return reports.map((report) => withMeasures(report, names));
}

/** The same report, with each of these measures that it lacks as one that no fight reports. */
export function withMeasures<Whole extends Report>(report: Whole, names: readonly string[] = []): Whole {
  const lacking = names.filter((name) => !Object.hasOwn(report.measures, name)).map((name) => [name, UNREPORTED]);
  return { ...report, measures: { ...report.measures, ...Object.fromEntries(lacking) } };
}

/** For a text that these reports' fights never have, which may be a slip: the texts that they do. */
export function describeOtherTexts(reports: readonly Report[], name: string): string | undefined {
  const test = quantityIn(reports[0], name);
  if (test?.form !== "is") return undefined;
  const texts = [
    ...new Set(reports.flatMap((report) => textsOf(measureOf(report, test.measure)).map(([text]) => text))),
  ];
  if (texts.length === 0 || texts.some((text) => passes(test, text))) return undefined;
  return `No fight has ${name}. The likeliest values of ${test.measure} are ${texts.slice(0, MOST_TEXTS_NAMED).map(quote).join(", ")}.`;
}

/** Like `parseQuantity`, but a name of the game's own means what the game says. */
export function quantityIn({ outcomes, measures }: Report, name: string): Quantity | undefined {
  return Object.hasOwn(outcomes, name) || Object.hasOwn(measures, name) ? undefined : parseQuantity(name);
}

/** What a name stands for in these reports. Where the fight never ends, a tally stands for its rate. */
export function subjectIn(reports: readonly Report[], name: string): Subject {
  if (Object.hasOwn(reports[0].outcomes, name)) return { name, kind: "outcome" };
  const neverEnds = ({ outcomes }: Report): boolean => Object.values(outcomes).every(({ high }) => high === 0);
  const measures = reports.map((report) => measureOf(report, name));
  const isRate = name !== STEPS && reports.every(neverEnds) && measures.some(({ perStep }) => perStep !== undefined);
  if (isRate) return { name: nameOf({ measure: name, form: "perStep", amount: 0 }), kind: "measure" };
  const quantity = quantityIn(reports[0], name);
  const isChance = measures.some((one) => one.isChance) || (quantity !== undefined && isTest(quantity));
  return { name, kind: "measure", ...(isChance && { isChance }) };
}

export function requireReadable(report: Report, names: readonly string[]): void {
  const fault = whyUnreadable(report, names);
  if (fault !== undefined) throw new FairfightError(fault, { kind: "no-answer" });
}

/** Why one of these names can't be read from a report, if one can't. */
export function whyUnreadable(report: Report, names: readonly string[]): string | undefined {
  for (const name of names) {
    const quantity = quantityIn(report, name);
    const own = quantity?.measure ?? name;
    const measure = measureOf(report, own);
    if (measure.isText && quantity?.form !== "is") {
      const [[text] = ["TEXT"]] = textsOf(measure);
      return `${own} is a text, so it has no mean and no order. Name the chance of one value, as in ${nameOfText(own, text)}.`;
    }
    if (isUnreported(report, name)) return `No fight reports ${own}.`;
    if (quantity && quantity.form !== "perStep" && measure.share !== 0 && measure.distribution === undefined)
      return `The distribution of ${own} is out of reach, so it has no percentiles or tails. Use its mean.`;
  }
  return undefined;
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
  if (isUnreported(report, name)) return { value: Number.NaN, low: Number.NaN, high: Number.NaN };
  requireReadable(report, [name]);
  if (quantity === undefined) return meanOf(report, name);
  if (isTest(quantity)) return chanceOf(report, quantity);
  const { measure, form, amount } = quantity;
  return form === "p" ? percentileOf(report, measure, amount / 100) : rateOf(report, measure);
}

/** Whether the name is of a mean or a percentile, with no fight to take it from. */
export function isUnreported(report: Report, name: string): boolean {
  const quantity = quantityIn(report, name);
  return measureOf(report, quantity?.measure ?? name).share === 0 && !(quantity && isTest(quantity));
}

/** A tally that no game touched is missing from the report. */
export function measureOf({ measures }: Report, name: string): Measure {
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

function chanceOf(report: Report, test: Test): Estimate {
  const { rows, shareOf, farEnd } = distributionOf(report, test.measure);
  const holds = (value: number): boolean => passes(test, value);
  const { share, goesOn = [] } = measureOf(report, test.measure);
  const isWhole = isPrecise(report) && share === undefined && methodOf(report, nameOf(test)) !== "simulation";
  const unlisted = goesOn.map((end) => (end === "above" ? Infinity : -Infinity));
  if (isWhole && rows.every(([value, chance]) => chance === 0 || holds(value)) && unlisted.every(holds))
    return { value: 1, low: 1, high: 1, against: 0 };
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
  const reported = measureOf(report, name).share ?? 1;
  let atMost = 0;
  const shares = rows.map(([, chance]) => {
    atMost += chance;
    return shareOf(atMost / reported, reported);
  });
  const first = (end: "value" | "low" | "high"): number =>
    rows[shares.findIndex((one) => one[end] >= share - 1e-12)]?.[0] ?? Number.POSITIVE_INFINITY;
  const [low, high] = [first("high"), first("low")];
  return { value: first("value"), low: Math.min(low, farEnd(low)), high: Math.max(high, farEnd(high)) };
}

interface Listing {
  /** What grows for ever in a fight that never ends is listed as infinite. */
  rows: [number, number][];
  /** The range of a share of the fights, or of one `part` of them. */
  shareOf(share: number, part?: number): Estimate;
  /** A row stands for the values from its own to this one. */
  farEnd(value: number): number;
}

function distributionOf(report: Report, name: string): Listing {
  const { mean, share, distribution = [], rounding = 0, games = gamesCounted(report) } = measureOf(report, name);
  const unlisted = share === undefined ? Math.max(0, 1 - total(distribution)) : doubtIn(report);
  const endless = mean === null && share === undefined ? Math.min(unlisted, report.endless) : 0;
  const doubt = report.method === "simulation" || isPrecise(report) ? 0 : unlisted - endless;
  return {
    rows: [...distribution, [Number.POSITIVE_INFINITY, endless]],
    shareOf(sum, part = 1) {
      const [value, count] = [Math.min(1, sum), Math.round((games ?? 0) * part)];
      const { low, high } = games ? wilson(Math.round(value * count), count) : { low: value, high: value };
      return { value, low: part < 1 ? (low * part) / (part + doubt) : low, high: Math.min(1, high + doubt / part) };
    },
    farEnd: (value) => (rounding === 0 ? value : value * (1 + rounding)),
  };
}

function total(rows: readonly [number, number][]): number {
  return rows.reduce((sum, [, chance]) => sum + chance, 0);
}
