import type { Command } from "commander";
import { odds } from "../../evaluate/odds.js";
import { SOLVING_HERE } from "../ask.js";
import { addExamples } from "../flags.js";
import { addReportFlags, type ReportFlags, runReport } from "../report-flags.js";

interface Flags extends ReportFlags {
  exact?: boolean;
}

export function declare(command: Command): void {
  command.description(
    "Find the chance of each outcome. The answer is exact if that is within reach, else bounded, else simulated, and it says which.",
  );
  addReportFlags(command);
  command.option("--exact", "fail instead of simulating, and take as long as the exact answer needs");
  addExamples(command, {
    "odds barrel": "The odds under the default rules",
    "odds barrel --set jumpChance=1/3 --set health=2": "With two rules changed",
    "odds barrel --show steps": "How long a game lasts, and the chance that it is over by each step",
    "odds barrel --given win --track mario.health": "Just the games that are won, and how they go",
    "odds zombie --preset campaign --strategy careful": "For one way of playing, instead of the best",
  });
  command.action(run);
}

async function run(typedGame: string, flags: Flags): Promise<void> {
  const { exact, given, track } = flags;
  const isWatched = Boolean(process.stderr.isTTY);
  // A first look is at all fights, and at how they end.
  const find = isWatched && !(given ?? track) ? (await import("../first-look.js")).oddsWithFirstLook : odds;
  await runReport(
    typedGame,
    flags,
    (game, options) => find(game, { ...options, exact }),
    isWatched ? {} : SOLVING_HERE,
  );
}
