import type { Command } from "commander";
import { simulate } from "../../evaluate/odds.js";
import { SOLVING_HERE } from "../ask.js";
import { addExamples } from "../flags.js";
import { addReportFlags, type ReportFlags, runReport } from "../report-flags.js";

export function declare(command: Command): void {
  command.description(
    "Play many games in silence and count how they went. A hundred times the games give one more digit.",
  );
  addReportFlags(command);
  addExamples(command, {
    "simulate duel": "100,000 games, on every core",
    "simulate duel --games 1e6 --seed 7": "More games, and the same figures every time",
  });
  command.action(run);
}

async function run(typedGame: string, flags: ReportFlags): Promise<void> {
  await runReport(typedGame, flags, simulate, SOLVING_HERE);
}
