// What `odds` and `simulate` share on the command line.
import type { Command } from "commander";
import { FairfightError } from "../base/error.js";
import type { SimulateOptions } from "../evaluate/odds.js";
import type { Allowances } from "../evaluate/runner.js";
import type { Game } from "../game/define-game.js";
import type { Report } from "../game/report.js";
import { planOutputFile } from "../node/output-file.js";
import { addGivenFlag, addQuestionFlags, ask, type QuestionFlags } from "./ask.js";
import { addForceFlag, collect, type ForceFlag } from "./flags.js";
import { printNotice } from "./messages.js";
import { reportText } from "./report-text.js";
import { print, printJson } from "./terminal.js";

export interface ReportFlags extends QuestionFlags, ForceFlag {
  show?: string[];
  given?: string;
  track?: string[];
  svg?: string;
}

export function addReportFlags(command: Command): void {
  addQuestionFlags(command);
  command.option("--show <name>", "the whole distribution of steps, a tally or a measure; repeats", collect);
  addGivenFlag(command);
  command.option("--track <name>", "chart a field, a getter or a tally through the fight; repeats", collect);
  command.option("--svg <file>", "draw what is tracked in a picture file");
  addForceFlag(command);
}

export async function runReport(
  typedGame: string,
  flags: ReportFlags,
  find: (game: Game, options: SimulateOptions) => Promise<Report>,
  allowances: Allowances,
): Promise<void> {
  const { show, given, track } = flags;
  if (flags.svg !== undefined && track === undefined)
    throw new FairfightError("--svg draws a field through the fight. Say which, as in --track health.");
  const svg = flags.svg === undefined ? undefined : planOutputFile(flags.svg, flags);
  const work: typeof find = (game, options) => find(game, { ...options, show, given, track });
  const { game, answer } = await ask(typedGame, flags, work, allowances);
  if (svg) {
    const [{ svgText }, { trackChart }] = await Promise.all([import("../node/svg.js"), import("../format/charts.js")]);
    svg.write(svgText(trackChart(answer)));
  }
  if (flags.json) printJson(answer);
  else print(reportText(game, answer, show));
  if (svg) printNotice({ message: `Wrote ${svg.path}.` });
}
