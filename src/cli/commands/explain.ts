import type { Command } from "commander";
import { explanationSummary } from "../../format/explain.js";
import { explain } from "../../studies/explain.js";
import { addExamples, collect } from "../flags.js";
import { addStudyFlags, runStudy, type StudyFlags } from "../study-flags.js";

interface Flags extends StudyFlags {
  seat?: string;
  against?: string;
  by?: string[];
}

export function declare(command: Command): void {
  command
    .description("Show how much skill matters, what each choice is worth, and good play as a few plain rules.")
    .option("--by <field>", "good play as a table, by this field of the fight; once or twice", collect)
    .option("--seat <name>", "whose play to explain (default: the player, or the first to move)")
    .option("--against <strategy>", "list this strategy's costliest mistakes");
  addStudyFlags(command);
  const strategy = command.options.find(({ long }) => long === "--strategy");
  if (strategy) strategy.description = "the good play to explain: best (the default) or learned";
  addExamples(command, {
    "explain my-game.ts": "Are the decisions interesting?",
    "explain my-game.ts --by hero --by troll": "Good play as a chart",
    "explain my-game.ts --against casual": "Where a strategy goes wrong",
  });
  command.action(run);
}

function run(typedGame: string, flags: Flags): Promise<void> {
  return runStudy(typedGame, flags, {
    work: (game, options) => explain(game, { ...options, seat: flags.seat, against: flags.against, by: flags.by }),
    summary: (_, answer) => explanationSummary(answer),
  });
}
