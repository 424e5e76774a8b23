import type { Command } from "commander";
import { FairfightError } from "../../base/error.js";
import { checkSummary } from "../../format/scenarios.js";
import { type Check, check } from "../../studies/check.js";
import { ask } from "../ask.js";
import { addExamples } from "../flags.js";
import { printError } from "../messages.js";
import { addStudyFlags, type StudyFlags } from "../study-flags.js";
import { summaryText } from "../summary-text.js";
import { addTargetFlags, readTargetFlags, type TargetFlags, withScenarioPlayers } from "../target-flags.js";
import { print, printJson } from "../terminal.js";

type Flags = StudyFlags & TargetFlags;

export function declare(command: Command): void {
  command.description("Say whether each target is met in each scenario. It exits with 1 unless all are.");
  addTargetFlags(command);
  addStudyFlags(command);
  command.argument("[more...]", "other games to check");
  addExamples(command, {
    "check games/*.ts --seed 1": "Guard the balance of some games, in CI",
    "check barrel --target win=70-99% --for health=1..3": "One target, for each value of a rule",
  });
  command.action((first: string, more: string[], flags: Flags) => run([first, ...more], flags));
}

async function run(typedGames: string[], flags: Flags): Promise<void> {
  const asked = { ...readTargetFlags(flags), simulate: flags.simulate };
  const isAlone = typedGames.length === 1;
  const answers: Check[] = [];
  for (const typed of typedGames) {
    try {
      const { game, answer } = await ask(typed, flags, (game, options) =>
        check(game, { ...withScenarioPlayers(game, typed, options), ...asked }),
      );
      const summary = checkSummary(answer);
      const lead = isAlone ? summary.lead : `${typed}: ${summary.lead}`;
      if (!flags.json) print((answers.length > 0 ? "\n" : "") + summaryText(game, { ...summary, lead }));
      answers.push(answer);
      if (!answer.isMet) process.exitCode ||= 1;
    } catch (error) {
      // One faulty game should not hide how the others stand.
      if (isAlone || !(error instanceof FairfightError)) throw error;
      const earlier = Number(process.exitCode ?? 0);
      printError(new FairfightError(`${error.message}\nThat was in ${typed}.`, error));
      process.exitCode = Math.max(earlier, Number(process.exitCode));
    }
  }
  const all = { isMet: !process.exitCode, scenarios: answers.flatMap(({ scenarios }) => scenarios) };
  if (flags.json) printJson(isAlone ? answers[0] : all);
}
