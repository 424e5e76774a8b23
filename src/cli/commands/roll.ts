import type { Command } from "commander";
import { parseNotation } from "../../dice/notation.js";
import { rollDistribution } from "../../dice/roll-distribution.js";
import { rollRange } from "../../dice/roll-summary.js";
import { formatChance } from "../../format/chance.js";
import { type Bucket, histogram } from "../../format/histogram.js";
import { formatNumber } from "../../format/number.js";
import { bars, columnsFor } from "../../format/summary.js";
import { addExamples, addJsonFlag, type JsonFlag } from "../flags.js";
import { table } from "../table.js";
import { paint, print, printable, printJson } from "../terminal.js";

interface Flags extends JsonFlag {
  all?: boolean;
}

interface RollReport {
  dice: string;
  mean: number;
  standardDeviation: number;
  /** `null` where exploding dice leave no end. */
  min: number | null;
  max: number | null;
  distribution: [total: number, chance: number][];
}

const MOST_ROWS = 32;
const BAR_WIDTH = 30;
/** Smaller chances have lost their digits. */
const SMALLEST_CHANCE = 1e-300;
/** The same for exploding dice, whose last explosions are cut off. */
const SMALLEST_EXPLODING_CHANCE = 1e-12;

export function declare(command: Command): void {
  command
    .description("Show the exact chance of each total of some dice, and of rolling at least that.")
    .argument("<dice...>", "such as 2d6+3, d%, 4dF, 4d6kh3, 2d6ro<=2, d6!, 5d10>=8 or floor(8d6/2)")
    // Or the -1d4 of "d20 -1d4" would be taken for a flag.
    .allowUnknownOption()
    .option("--all", "give every total a row, however many there are");
  addJsonFlag(command);
  addExamples(command, {
    "roll 2d6+3": "Two six-sided dice, plus three",
    "roll 4d6kh3": "Four dice, keeping the highest three",
    "roll '10d10!!kh5'": "A ten is rolled again and added to its die. The shell needs the quotes",
    "roll '5d10>=8'": "How many dice show 8 or more",
  });
  command.action(run);
}

function run(words: string[], { all, json }: Flags, command: Command): void {
  const flag = words.find((word) => /^--[a-z]{2}/.test(word));
  if (flag !== undefined) command.error(`error: unknown option '${printable(flag)}'`);
  const report = rollReport(words.join(" "));
  const buckets = histogram(report.distribution, all || json ? Number.POSITIVE_INFINITY : MOST_ROWS);
  if (json) printJson({ ...report, atLeast: buckets.map(({ low, atLeast }) => [low, Math.min(1, atLeast)]) });
  else print(summary(report), "", chart(report, buckets).join("\n"));
}

function rollReport(typed: string): RollReport {
  const { text } = parseNotation(typed);
  const { values, chances } = rollDistribution(text);
  // Measured from the middle, so that a large constant costs no digits.
  const middle = values[values.length >> 1];
  const moment = (from: number, power: number): number =>
    values.reduce((sum, value, index) => sum + (value - middle - from) ** power * chances[index], 0);
  const offset = moment(0, 1);
  const { min, max } = rollRange(text);
  // Exploding dice don't list the totals whose chance is too small to hold.
  const end = (bound: number, index: number): number | null =>
    Number.isFinite(bound) ? (chances[index] < SMALLEST_CHANCE ? bound : values[index]) : null;
  return {
    dice: text,
    mean: Math.abs(middle + offset) < 1e-12 * values.length ? 0 : middle + offset,
    standardDeviation: Math.sqrt(moment(offset, 2)),
    min: end(min, 0),
    max: end(max, values.length - 1),
    distribution: values.map((value, index) => [value, chances[index]]),
  };
}

function summary({ dice, mean, standardDeviation, min, max }: RollReport): string {
  const spread = `mean ${formatNumber(mean)}, standard deviation ${formatNumber(standardDeviation)}`;
  return `${paint("bold", printable(dice))}: ${spread}, totals ${span(min, max)}`;
}

function chart({ min, max }: RollReport, buckets: Bucket[]): string[] {
  const smallest = min === null || max === null ? SMALLEST_EXPLODING_CHANCE : SMALLEST_CHANCE;
  const show = (chance: number): string => (chance < smallest ? `<${smallest}` : formatChance(chance, 4));
  const { figures } = columnsFor(buckets);
  const chances = buckets.map(({ chance }) => chance);
  return table([
    figures("Total", ({ low, high }, index) =>
      span(index === 0 ? min : low, index === buckets.length - 1 ? max : high),
    ),
    figures("Chance", ({ chance }) => (buckets.length === 1 ? "100%" : show(chance))),
    figures("At least", ({ atLeast }, index) => (index === 0 ? "100%" : show(atLeast))),
    bars(chances, BAR_WIDTH),
  ]);
}

function span(low: number | null, high: number | null): string {
  if (low === null) return high === null ? "of any size" : `${formatNumber(high)} or less`;
  if (high === null) return `${formatNumber(low)} or more`;
  return low === high ? formatNumber(low) : `${formatNumber(low)} to ${formatNumber(high)}`;
}
