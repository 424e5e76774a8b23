import type { Command } from "commander";
import { leversSummary } from "../../format/levers.js";
import { levers } from "../../studies/levers.js";
import { addExamples, addForceFlag, collect } from "../flags.js";
import { addStudyFlags, type FileFlags, runStudy, type StudyFlags } from "../study-flags.js";

interface Flags extends StudyFlags, FileFlags {
  vary?: string[];
  show?: string;
}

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

function run(typedGame: string, flags: Flags): Promise<void> {
  const vary = flags.vary?.flatMap((names) => names.split(","));
  return runStudy(typedGame, flags, {
    work: (game, options) => levers(game, { ...options, vary, show: flags.show }),
    summary: (game, answer) => leversSummary(game.rules, answer),
    chart: ({ leversChart }, game, answer) => leversChart(game.rules, answer),
  });
}
