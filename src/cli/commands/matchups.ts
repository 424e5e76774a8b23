import type { Command } from "commander";
import { FairfightError } from "../../base/error.js";
import { planOutputFile } from "../../node/output-file.js";
import { type Matchups, matchups } from "../../studies/matchups.js";
import { ask } from "../ask.js";
import { addExamples, addForceFlag, type ForceFlag } from "../flags.js";
import { startingHere } from "../matchups-runner.js";
import { matchupsText } from "../matchups-text.js";
import { printNotice } from "../messages.js";
import { addStudyFlags, type StudyFlags } from "../study-flags.js";
import { print, printJson } from "../terminal.js";

interface Flags extends StudyFlags, ForceFlag {
  between?: string;
  exact?: boolean;
  csv?: string;
  svg?: string;
}

export function declare(command: Command): void {
  command
    .description("Play every unit against every other, to find which is too strong and what players would pick.")
    .optionsGroup("Matchups:")
    .option("--between <rule,rule>", "the two rules to cross (default: the first two with the same options)")
    .option("--csv <file>", "write the table to a spreadsheet file")
    .option("--svg <file>", "draw the heat map in a picture file");
  addForceFlag(command);
  addStudyFlags(command);
  command.option("--exact", "fail instead of simulating, and take as long as the exact answer needs");
  addExamples(command, {
    "matchups arena.ts": "Every pair of the game's units",
    "matchups arena.ts --set Brute.hp=26 --svg table.svg": "With one cell changed, and a picture",
    "matchups arena.ts --roster new.csv": "For another sheet",
  });
  command.action(run);
}

async function run(typedGame: string, flags: Flags): Promise<void> {
  const { simulate, exact } = flags;
  if (simulate && exact) throw new FairfightError("--exact and --simulate ask for opposite things. Keep one.");
  const [csv, svg] = [flags.csv, flags.svg].map((path) => (path === undefined ? path : planOutputFile(path, flags)));
  const between = flags.between?.split(",");
  const { game, answer } = await ask(typedGame, flags, (game, { runner, ...options }) =>
    matchups(game, { ...options, runner: runner && startingHere(game, runner), between, simulate, exact }),
  );
  // The files come first, as a reader such as `| head` may end the command while it prints.
  csv?.write(await matchupsCsv(answer));
  if (svg !== undefined) {
    const [{ svgText }, { matchupsChart }] = await Promise.all([
      import("../../node/svg.js"),
      import("../../format/matchups-chart.js"),
    ]);
    svg.write(svgText(matchupsChart(answer)));
  }
  if (flags.json) printJson(answer);
  else print(...matchupsText(game, answer));
  for (const file of [csv, svg]) if (file !== undefined) printNotice({ message: `Wrote ${file.path}.` });
}

/** The BOM has Excel read accents in the names. */
async function matchupsCsv({ names, scores, averages, mix, method, margins }: Matchups): Promise<string> {
  const { stringify } = await import("csv-stringify/sync");
  const headings = ["unit", ...names, "average", ...(margins ? ["average_margin"] : []), "picked", "method"];
  const rows = names.map((name, unit) => {
    return [name, ...scores[unit], averages[name], ...(margins ? [margins.averages[name]] : []), mix[name], method];
  });
  return stringify([headings, ...rows], { escape_formulas: true, bom: /\P{ASCII}/u.test(names.join("")) });
}
