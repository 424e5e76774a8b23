import type { Command } from "commander";
import { odds } from "../../evaluate/odds.js";
import { addQuestionFlags, addShowFlag, ask, type QuestionFlags, type ShowFlag, SOLVING_HERE } from "../ask.js";
import { addExamples } from "../flags.js";
import { reportText } from "../report-text.js";
import { print, printJson } from "../terminal.js";

interface Flags extends QuestionFlags, ShowFlag {
  exact?: boolean;
}

export function declare(command: Command): void {
  command.description(
    "Find the chance of each outcome. The answer is exact if that is within reach, else bounded, else simulated, and it says which.",
  );
  addQuestionFlags(command);
  addShowFlag(command);
  command.option("--exact", "fail instead of simulating, and take as long as the exact answer needs");
  addExamples(command, {
    "odds barrel": "The odds under the default rules",
    "odds barrel --set jumpChance=1/3 --set health=2": "With two rules changed",
    "odds barrel --show steps": "How long a game lasts, and the chance that it is over by each step",
    "odds zombie --preset campaign --strategy careful": "For one way of playing, instead of the best",
  });
  command.action(run);
}

async function run(typedGame: string, flags: Flags): Promise<void> {
  const { exact, show, json } = flags;
  const isWatched = Boolean(process.stderr.isTTY);
  const find = isWatched ? (await import("../first-look.js")).oddsWithFirstLook : odds;
  const { game, answer } = await ask(
    typedGame,
    flags,
    (game, options) => find(game, { ...options, exact, show }),
    isWatched ? {} : SOLVING_HERE,
  );
  if (json) printJson(answer);
  else print(reportText(game, answer));
}
