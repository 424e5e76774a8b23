import type { Command } from "commander";
import { figureName, namedFigure } from "../../format/figure.js";
import { barLengths, formatShift } from "../../format/levers.js";
import { formatRuleValue } from "../../format/rule.js";
import { describeMethods } from "../../format/sweep.js";
import type { Game } from "../../game/define-game.js";
import { planOutputFile } from "../../node/output-file.js";
import { type Levers, levers } from "../../studies/levers.js";
import { addExamples, addForceFlag, collect, type ForceFlag } from "../flags.js";
import { printNotice } from "../messages.js";
import { addStudyFlags, type StudyFlags, study } from "../study-flags.js";
import { heading, methodLabels } from "../study-text.js";
import { bar, type Column, table } from "../table.js";
import { paragraphs, print, printable, printJson } from "../terminal.js";

interface Flags extends StudyFlags, ForceFlag {
  vary?: string[];
  show?: string;
  svg?: string;
}

const HALF_WIDTH = 11;

export function declare(command: Command): void {
  command
    .description("Rank the rules by how far a small nudge each way moves the odds.")
    .optionsGroup("Levers:")
    .option("--vary <rule>", "nudge only this rule; repeats (default: all)", collect)
    .option("--show <name>", "the outcome, measure, or steps.over8, steps.p90 to rank by (default: the goal)")
    .option("--svg <file>", "draw the chart in a picture file");
  addForceFlag(command);
  addStudyFlags(command);
  addExamples(command, {
    "levers barrel": "What decides who wins",
    "levers barrel --show steps": "What decides how long a game lasts",
  });
  command.action(run);
}

async function run(typedGame: string, flags: Flags): Promise<void> {
  const svg = flags.svg === undefined ? undefined : planOutputFile(flags.svg, flags);
  const vary = flags.vary?.flatMap((names) => names.split(","));
  const result = await study(typedGame, flags, (game, options) => levers(game, { ...options, vary, show: flags.show }));
  if (result === undefined) return;

  const { game, answer } = result;
  if (svg !== undefined) {
    const [{ svgText }, { leversChart }] = await Promise.all([
      import("../../node/svg.js"),
      import("../../format/charts.js"),
    ]);
    svg.write(svgText(leversChart(game.rules, answer)));
  }
  if (flags.json) printJson(answer);
  else print(...leversText(game, answer));
  if (svg !== undefined) printNotice({ message: `Wrote ${svg.path}.` });
}

function leversText(game: Game, answer: Levers): string[] {
  const { start, show, scale, skipped } = answer;
  const nudges = answer.levers.flatMap((lever) => lever.nudges);
  const reports = [start, ...nudges.map(({ report }) => report)];
  const labelOf = methodLabels(reports);
  const lengthOf = barLengths(answer);
  const rows = answer.levers.flatMap(({ rule, nudges }) =>
    nudges.map((nudge, index) => [
      index === 0 ? rule : "",
      [start.rules[rule], nudge.value].map((value) => formatRuleValue(game.rules[rule], value)).join(" → "),
      namedFigure(nudge.report, show).text,
      formatShift(answer, nudge) + (nudge.isClear ? "" : "?"),
      twoWayBar(lengthOf(nudge)),
      labelOf(nudge.report),
    ]),
  );
  const columns: Column[] = [
    { heading: "Rule" },
    { heading: "Nudge" },
    { heading: show, align: "right" },
    { heading: scale === "mean" ? "Change" : "Odds", align: "right" },
    { style: "cyan" },
    { style: "dim" },
  ];
  const about = `The ${figureName(start, show)} is ${namedFigure(start, show).text}. ${describeMethods(reports)}`;
  const key = [
    scale === "log-odds" && "Odds are the chance for, divided by the chance against. The bars are on a log scale.",
    nudges.some(({ isClear }) => !isClear) && "A ? marks a change that is within the margin of error.",
    ...skipped.map(({ rule, reason }) => `Not nudged: ${rule}. ${reason.split("\n")[0]}`),
  ];
  return paragraphs(
    heading(game, start.rules, [about], reports),
    rows.length > 0 ? table(columns, rows) : [],
    key.filter((line) => line !== false).map(printable),
  );
}

/** `length` runs from -1 to 1. Terminal fonts have eighths of a block only for a bar that grows to the right. */
function twoWayBar(length: number): string {
  const halves = Math.round(Math.max(0, -length) * HALF_WIDTH * 2);
  const left = (halves % 2 === 1 ? "▐" : "") + "█".repeat(halves >> 1);
  return `${left.padStart(HALF_WIDTH)}│${bar(length, HALF_WIDTH)}`;
}
