import type { Command } from "commander";
import { FairfightError } from "../../base/error.js";
import { formatCount } from "../../format/number.js";
import { describeValues } from "../../format/rule.js";
import type { Game } from "../../game/define-game.js";
import { planOutputFile } from "../../node/output-file.js";
import { type Sweep, sweep } from "../../studies/sweep.js";
import { addExamples, addForceFlag, collect, type ForceFlag } from "../flags.js";
import { printNotice } from "../messages.js";
import { addStudyFlags, byName, type StudyFlags, study } from "../study-flags.js";
import { sweepText } from "../sweep-text.js";
import { print, printJson } from "../terminal.js";

interface Flags extends StudyFlags, ForceFlag {
  vary?: string[];
  show?: string[];
  csv?: string;
  svg?: string;
}

const MOST_REASONS = 3;

export function declare(command: Command): void {
  command
    .description("Show the odds at each value of one rule, or over two rules as a heat map.")
    .optionsGroup("Sweep:")
    .option("--vary <rule[=values]>", "a range low..high[:step] or a list a,b,c; once or twice", collect)
    .option("--show <name>", "an outcome, a measure, or steps.over8, steps.p90; repeats (default: the goal)", collect)
    .option("--csv <file>", "write every figure to a spreadsheet file")
    .option("--svg <file>", "draw the chart in a picture file");
  addForceFlag(command);
  addStudyFlags(command);
  addExamples(command, {
    "sweep barrel --vary jumpChance=10%..90%:10%": "Along one rule",
    "sweep barrel --vary health=1..4 --vary jumpChance --svg map.svg": "Over two, with a picture",
    "sweep duel --vary defender=unskilled,adaptive --show blocks": "For a list of values, and a measure",
  });
  command.action(run);
}

async function run(typedGame: string, flags: Flags): Promise<void> {
  if (flags.vary === undefined) throw new FairfightError("Say which rule to sweep, as in --vary rule=low..high.");
  const [csv, svg] = [flags.csv, flags.svg].map((path) => (path === undefined ? path : planOutputFile(path, flags)));
  const vary = byName("--vary", flags.vary);
  const result = await study(typedGame, flags, (game, options) => sweep(game, { ...options, vary, show: flags.show }));
  if (result === undefined) return;

  const { game, answer } = result;
  // The files come first, as a reader such as `| head` may end the command while it prints.
  csv?.write((await import("../../node/csv.js")).sweepCsv(answer));
  if (svg !== undefined) {
    const [{ svgText }, { sweepChart }] = await Promise.all([
      import("../../node/svg.js"),
      import("../../format/charts.js"),
    ]);
    svg.write(svgText(sweepChart(game.rules, answer)));
  }
  if (flags.json) printJson(answer);
  else print(sweepText(game, answer).join("\n"));
  tellSkipped(game, answer);
  for (const file of [csv, svg]) if (file !== undefined) printNotice({ message: `Wrote ${file.path}.` });
}

function tellSkipped(game: Game, { skipped }: Sweep): void {
  if (skipped.length === 0) return;
  const reasons = skipped
    .slice(0, MOST_REASONS)
    .map(({ rules, reason }) => `  ${describeValues(game.rules, rules)}: ${reason}`);
  const rest =
    skipped.length > MOST_REASONS ? [`  and ${skipped.length - MOST_REASONS} more, which --json lists.`] : [];
  printNotice({ message: [`Skipped ${formatCount(skipped.length, "point")}:`, ...reasons, ...rest].join("\n") });
}
