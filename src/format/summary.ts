// What is said of an answer, as text and tables. The terminal and the browser each lay it out in their own way.
import type { RuleValues } from "../rules/rule.js";
import type { Figure } from "./chance.js";

export interface Summary {
  /** The sentence to tell the team. */
  lead?: string;
  /** What it says of the game's targets. */
  verdicts?: { text: string; verdict: string }[];
  /** The values that hold throughout. */
  rules: RuleValues;
  /** What was done, and how far to trust it. */
  basis?: Sentence[];
  sections: Section[];
}

/** Its parts are shown in this order. */
export interface Section {
  title?: string;
  lines?: Sentence[];
  table?: Column[];
  heatMap?: HeatMap;
  /** The small print. */
  notes?: Sentence[];
  code?: string;
}

/** One that doesn't apply is left out. */
export type Sentence = string | false | undefined;

/** One with no text in it is left out. */
export interface Column {
  heading?: string;
  cells: readonly string[];
  /** By default, words. An aside is small print, and a bar is drawn in block characters. */
  kind?: "names" | "figures" | "asides" | "bars";
  /** For the last column: in a terminal, a cell that doesn't fit goes on under itself. */
  wraps?: boolean;
}

export interface HeatMap {
  /** The columns before the map. The first names its rows. */
  margin: Column[];
  /** The rule whose values the labels are. Without one, the map's columns are the same things as its rows. */
  across?: string;
  labels: string[];
  /** By row. `share` is a figure's place in the run of colors, from 0 to 1. */
  cells: ({ text: string; share: number } | undefined)[][];
  /** The shares that part five shades. */
  edges: number[];
  labelAt(share: number): string;
}

/** Makes the columns of a table that has a row for each item. */
export function columnsFor<Item>(items: readonly Item[]) {
  const of =
    (kind?: Column["kind"]) =>
    (heading: string, cell: (item: Item, index: number) => string): Column => ({
      heading,
      kind,
      cells: items.map(cell),
    });
  const [words, figures, asides] = [of(), of("figures"), of("asides")];
  const withIntervals = (heading: string, figure: (item: Item) => Figure): Column[] => [
    figures(heading, (item) => figure(item).text),
    asides("", (item) => figure(item).interval ?? ""),
  ];
  return { words, figures, asides, withIntervals };
}

/** A bar for each amount, of which `full` fills `width` characters. */
export function bars(
  amounts: readonly number[],
  width: number,
  full = amounts.reduce((a, b) => Math.max(a, b), 0),
): Column {
  return { cells: amounts.map((amount) => bar(amount / full, width)), kind: "bars" };
}

const EIGHTHS = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];

/** A bar that fills `share`, from 0 to 1, of `width` characters. */
export function bar(share: number, width: number): string {
  const eighths = Math.round(Math.min(1, Math.max(0, share || 0)) * width * 8);
  return "█".repeat(Math.floor(eighths / 8)) + EIGHTHS[eighths % 8];
}

export function said(sentences: readonly Sentence[] = []): string[] {
  return sentences.filter((sentence): sentence is string => Boolean(sentence));
}
