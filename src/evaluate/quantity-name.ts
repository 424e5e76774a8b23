// The names for something of a measure's distribution: "steps.over8", "steps.p90", "pattern=3-2", "laps.perStep".
import type { Test } from "../game/condition.js";

/** A percentile has its percent as its `amount`. */
export type Quantity = Test | (Omit<Test, "form"> & { form: "p" | "perStep" });

const TAILS = {
  atLeast: ">=|≥|at[ _-]?least",
  atMost: "<=|≤|at[ _-]?most|within",
  over: ">|over|above|more[ _-]?than",
  under: "<|under|below|(?:less|fewer)[ _-]?than",
};

const PERCENTILE = String.raw`median|p(?<p>\d\d?(?:\.\d+)?)|(?<nth>\d\d?)(?:st|nd|rd|th)(?:[ _-]?percentile)?`;
const SPELLINGS = [
  ["is", "(?<measure>[^=<>]+?) *==? *(?<text>[^]*)"],
  ...Object.entries(TAILS).map(([form, spelt]) => [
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
    if (parts === undefined) continue;
    const { measure, edge, p, nth } = parts;
    if (form !== "is") return { measure, form, amount: Number(edge ?? p ?? nth ?? 50) };
    const text = parts.text.replace(/^"(.*)"$/s, "$1");
    const truth = ["false", "true"].indexOf(text);
    return { measure, form, text, amount: truth >= 0 ? truth : text === "" ? Number.NaN : Number(text) };
  }
  return undefined;
}

/** The one spelling that results use. A shell leaves it alone. */
export function nameOf({ measure, form, amount, text = "" }: Quantity): string {
  if (form === "is") return nameOfText(measure, text);
  if (form === "perStep") return `${measure}.perStep`;
  return form === "p" && amount === 50 ? `${measure}.median` : `${measure}.${form}${amount}`;
}

/** A text is in quotes if it would otherwise read back as another. */
export function nameOfText(measure: string, text: string): string {
  return /^[\s="]|\s$/.test(text) ? `${measure}="${text}"` : `${measure}=${text}`;
}

/** Whether it asks for the chance of some of the measure's values. */
export function isTest(quantity: Quantity): quantity is Test {
  return quantity.form !== "p" && quantity.form !== "perStep";
}

/** The measures whose distributions these names are read from. */
export function distributionsFor(names: readonly string[]): string[] {
  const quantities = names.flatMap((name) => parseQuantity(name) ?? []);
  return [...new Set(quantities.filter(({ form }) => form !== "perStep").map(({ measure }) => measure))];
}
