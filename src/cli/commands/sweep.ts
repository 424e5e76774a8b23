import type { Command } from "commander";
import { FairfightError } from "../../base/error.js";
import { formatCount } from "../../format/number.js";
import { describeValues } from "../../format/rule.js";
import type { Sentence } from "../../format/summary.js";
import { sweepSummary } from "../../format/sweep.js";
import { sweepRows } from "../../format/sweep-rows.js";
import type { Game } from "../../game/define-game.js";
import { type Sweep, sweep } from "../../studies/sweep.js";
import { addGivenFlag } from "../ask.js";
import { addExamples, addForceFlag, collect } from "../flags.js";
import { addStudyFlags, byName, type FileFlags, runStudy, type StudyFlags } from "../study-flags.js";

interface Flags extends StudyFlags, FileFlags {
  vary?: string[];
  show?: string[];
  given?: string;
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
  addGivenFlag(command);
  addForceFlag(command);
  addStudyFlags(command);
  addExamples(command, {
    "sweep barrel --vary jumpChance=10%..90%:10%": "Along one rule",
    "sweep barrel --vary health=1..4 --vary jumpChance --svg map.svg": "Over two, with a picture",
    "sweep duel --vary defender=unskilled,adaptive --show blocks": "A ranking of options, by a measure",
  });
  command.action(run);
}

function run(typedGame: string, flags: Flags): Promise<void> {
  if (flags.vary === undefined) throw new FairfightError("Say which rule to sweep, as in --vary rule=low..high.");
  const vary = byName("--vary", flags.vary);
  return runStudy(typedGame, flags, {
    work: (game, options) => sweep(game, { ...options, vary, show: flags.show, given: flags.given }),
    summary: (game, answer) => sweepSummary(game.rules, answer),
    rows: sweepRows,
    chart: ({ sweepChart }, game, answer) => sweepChart(game.rules, answer),
    finish: (game, answer) => [describeSkipped(game, answer)],
  });
}

function describeSkipped(game: Game, { skipped }: Sweep): Sentence {
  const reasons = skipped
    .slice(0, MOST_REASONS)
    .map(({ rules, reason }) => `${describeValues(game.rules, rules)}: ${reason}`);
  if (skipped.length > MOST_REASONS) reasons.push(`and ${skipped.length - MOST_REASONS} more, which --json lists.`);
  return skipped.length > 0 && [`Skipped ${formatCount(skipped.length, "point")}:`, ...reasons].join("\n  ");
}
