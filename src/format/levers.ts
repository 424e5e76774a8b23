import { estimateOf } from "../evaluate/quantity.js";
import type { Rules } from "../rules/rule.js";
import type { Levers, Nudge } from "../studies/levers.js";
import { figureName, namedFigure } from "./figure.js";
import { formatNumber } from "./number.js";
import { describeBasis, describeMethods, methodLabels } from "./report.js";
import { formatChange } from "./rule.js";
import { bar, columnsFor, type Summary } from "./summary.js";

/** A nudge, as every chart of the levers shows it. */
export interface NudgeBar extends Nudge {
  rule: string;
  /** Of its rule's nudges. */
  isFirst: boolean;
  /** "1 → 2". */
  change: string;
  /** "×2.5" or "÷1.3e7" to the odds, "+0.42" to a mean. */
  effect: string;
  /** From -1 to 1. An infinite shift is longer than any other. */
  length: number;
}

const HALF_WIDTH = 11;

export function leversSummary(declared: Rules, levers: Levers): Summary {
  const { start, show, scale, skipped } = levers;
  const nudges = nudgeBars(declared, levers);
  const reports = [start, ...nudges.map(({ report }) => report)];
  const labelOf = methodLabels(reports);
  const { words, figures, asides } = columnsFor(nudges);
  const table = [
    words("Rule", ({ rule, isFirst }) => (isFirst ? rule : "")),
    words("Nudge", ({ change }) => change),
    figures(show, ({ report }) => namedFigure(report, show).text),
    figures(scale === "mean" ? "Change" : "Odds", ({ effect, isClear }) => (isClear ? effect : `${effect}?`)),
    { kind: "bars" as const, cells: nudges.map(twoWayBar) },
    asides("", ({ report }) => labelOf(report)),
  ];
  const key = [
    scale === "log-odds" && "Odds are the chance for, divided by the chance against. The bars are on a log scale.",
    nudges.some(({ isClear }) => !isClear) && "A ? marks a change that is within the margin of error.",
    ...skipped.map(({ rule, reason }) => `Not nudged: ${rule}. ${reason.split("\n")[0]}`),
  ];
  const about = `The ${figureName(start, show)} is ${namedFigure(start, show).text}. ${describeMethods(reports)}`;
  return { rules: start.rules, basis: [about, ...describeBasis(reports)], sections: [{ table }, { lines: key }] };
}

export function nudgeBars(declared: Rules, levers: Levers): NudgeBar[] {
  const shifts = levers.levers.flatMap(({ nudges }) => nudges.map(({ shift }) => shift));
  const longest = Math.max(...shifts.map((shift) => Math.abs(shift ?? 0))) * (shifts.includes(null) ? 1.2 : 1);
  return levers.levers.flatMap(({ rule, nudges }) =>
    nudges.map((nudge, index) => ({
      ...nudge,
      rule,
      isFirst: index === 0,
      change: formatChange(declared[rule], levers.start.rules[rule], nudge.value),
      effect: formatShift(levers, nudge),
      length: Math.max(-1, Math.min(1, shiftOf(levers, nudge) / (longest || 1))),
    })),
  );
}

function formatShift(levers: Levers, nudge: Nudge): string {
  const { shift } = nudge;
  const isUp = shiftOf(levers, nudge) > 0;
  if (shift === 0) return "same";
  if (levers.scale === "mean") return `${isUp ? "+" : "-"}${shift === null ? "∞" : formatNumber(Math.abs(shift), 3)}`;
  return `${isUp ? "×" : "÷"}${shift === null ? "∞" : formatFactor(Math.abs(shift))}`;
}

function shiftOf({ start, show }: Levers, { shift, report }: Nudge): number {
  if (shift !== null) return shift;
  // Near certainty the chance itself rounds to 1, so look at what the other outcomes keep.
  const [before, after] = [start, report].map((one) => estimateOf(one, show));
  const rise = after.value - before.value || Number(before.against) - Number(after.against);
  return rise > 0 ? Number.POSITIVE_INFINITY : Number.NEGATIVE_INFINITY;
}

function formatFactor(logFactor: number): string {
  const powers = logFactor / Math.LN10;
  if (powers >= 5) return `${(10 ** (powers % 1)).toFixed(1)}e${Math.floor(powers)}`;
  return formatNumber(Math.exp(logFactor), logFactor < 0.01 ? 5 : 3);
}

/** Terminal fonts have eighths of a block only for a bar that grows to the right. */
function twoWayBar({ length }: NudgeBar): string {
  const halves = Math.round(Math.max(0, -length) * HALF_WIDTH * 2);
  const left = (halves % 2 === 1 ? "▐" : "") + "█".repeat(halves >> 1);
  return `${left.padStart(HALF_WIDTH)}│${bar(length, HALF_WIDTH)}`;
}
