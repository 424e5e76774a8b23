import type { Command } from "commander";
import { odds } from "../../evaluate/odds.js";
import { addQuestionFlags, ask, type QuestionFlags } from "../ask.js";
import { addExamples } from "../flags.js";
import { reportText } from "../report-text.js";
import { print, printJson } from "../terminal.js";

interface Flags extends QuestionFlags {
  exact?: boolean;
}

export function declare(command: Command): void {
  command.description(
    "Find the chance of each outcome. The answer is exact if that is within reach, else bounded, else simulated, and it says which.",
  );
  addQuestionFlags(command);
  command.option("--exact", "fail instead of simulating");
  addExamples(command, {
    "odds barrel": "The odds under the default rules",
    "odds barrel --set jumpChance=1/3 --set health=2": "With two rules changed",
    "odds zombie --preset campaign --strategy careful": "For one way of playing, instead of the best",
  });
  command.action(run);
}

async function run(typedGame: string, flags: Flags): Promise<void> {
  const { exact, json } = flags;
  const { game, answer } = await ask(typedGame, flags, (game, options) => odds(game, { ...options, exact }), {
    solveHere: true,
  });
  if (json) printJson(answer);
  else print(...reportText(game, answer));
}
