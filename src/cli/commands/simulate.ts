import { setFlagsFromString } from "node:v8";
import type { Command } from "commander";
import { simulate } from "../../evaluate/odds.js";
import { addQuestionFlags, addShowFlag, ask, type QuestionFlags, type ShowFlag, SOLVING_HERE } from "../ask.js";
import { addExamples } from "../flags.js";
import { reportText } from "../report-text.js";
import { print, printJson } from "../terminal.js";

export function declare(command: Command): void {
  command.description(
    "Play many games in silence and count how they went. A hundred times the games give one more digit.",
  );
  addQuestionFlags(command);
  addShowFlag(command);
  addExamples(command, {
    "simulate duel": "100,000 games, on every core",
    "simulate duel --games 1e6 --seed 7": "More games, and the same figures every time",
  });
  command.action(run);
}

async function run(typedGame: string, flags: QuestionFlags & ShowFlag): Promise<void> {
  // A whole step, with its helpers and its dice, is then compiled into the loop that plays, which saves up to a fifth.
  // Solving gains less from this than the longer compiling costs it.
  setFlagsFromString("--max-inlined-bytecode-size-cumulative=4000");
  const { game, answer } = await ask(
    typedGame,
    flags,
    (game, options) => simulate(game, { ...options, show: flags.show }),
    SOLVING_HERE,
  );
  if (flags.json) printJson(answer);
  else print(reportText(game, answer));
}
