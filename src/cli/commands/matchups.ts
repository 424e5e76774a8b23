import type { Command } from "commander";
import { FairfightError } from "../../base/error.js";
import { matchupsRows, matchupsSummary } from "../../format/matchups.js";
import { matchups } from "../../studies/matchups.js";
import { addExamples, addForceFlag } from "../flags.js";
import { addStudyFlags, type FileFlags, runStudy, type StudyFlags } from "../study-flags.js";

interface Flags extends StudyFlags, FileFlags {
  between?: string;
  exact?: boolean;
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

function run(typedGame: string, flags: Flags): Promise<void> {
  const { simulate, exact } = flags;
  if (simulate && exact) throw new FairfightError("--exact and --simulate ask for opposite things. Keep one.");
  const between = flags.between?.split(",");
  return runStudy(typedGame, flags, {
    work: (game, options) => matchups(game, { ...options, between, exact }),
    // Each worker must load the game, check it and warm up, which costs more than a small table's solves do.
    allowances: { solve: 3000 },
    summary: (_, answer) => matchupsSummary(answer),
    rows: matchupsRows,
    chart: ({ matchupsChart }, _, answer) => matchupsChart(answer),
  });
}
