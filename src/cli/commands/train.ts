import type { Command } from "commander";
import { FairfightError } from "../../base/error.js";
import { parseNumber } from "../../base/values.js";
import { train } from "../../evaluate/train.js";
import { playerText } from "../../game/saved-player.js";
import { planOutputFile } from "../../node/output-file.js";
import { readPlayerFile } from "../../node/player-file.js";
import { addQuestionFlags, type QuestionFlags } from "../ask.js";
import { addExamples, addForceFlag, type ForceFlag } from "../flags.js";
import { INTERRUPTED, printNotice } from "../messages.js";
import { reportText } from "../report-text.js";
import { untilStopped } from "../study-flags.js";
import { print, printJson } from "../terminal.js";

interface Flags extends QuestionFlags, ForceFlag {
  out: string;
  minutes?: number;
  from?: string;
}

export function declare(command: Command): void {
  command
    .description(
      "Train a player on every core, and save it. The file then goes wherever a strategy's name does. Ctrl-C saves the strongest so far.",
    )
    .requiredOption("--out <file>", "where to save it: a name that ends in .json")
    .option("--minutes <n>", "about how long to practise, at most (default: 1)", (typed) =>
      parseNumber(typed, "--minutes"),
    )
    .option("--from <file>", "go on from a saved player");
  addForceFlag(command);
  addQuestionFlags(command);
  const strategy = command.options.find(({ long }) => long === "--strategy");
  if (strategy) strategy.description = "a strategy for a seat that is not to learn; seat=name for one seat";
  addExamples(command, {
    "train my-game.ts --out hero.json": "Then: fairfight odds my-game.ts --strategy hero.json",
    "train my-game.ts --from hero.json --out hero2.json --minutes 10": "Make it stronger",
    "train my-game.ts --rival casual --out hero.json": "Practise against one opponent, and not against itself",
  });
  command.action(run);
}

async function run(typedGame: string, flags: Flags): Promise<void> {
  const { out: name, minutes } = flags;
  if (!/\.json$/i.test(name)) throw new FairfightError(`--out needs a name that ends in .json, as in ${name}.json.`);
  const from = flags.from === undefined ? undefined : readPlayerFile(flags.from);
  const out = planOutputFile(name, flags);
  const result = await untilStopped(typedGame, flags, (game, options) =>
    train(game, {
      ...{ ...options, minutes, from, name },
      onTrained(player) {
        if (options.signal?.aborted) process.exitCode = INTERRUPTED;
        out.write(playerText(player));
        printNotice({ message: `Wrote ${out.path}.` });
      },
    }),
  );
  if (result === undefined) return;
  if (flags.json) printJson(result.answer.report);
  else print(reportText(result.game, result.answer.report));
}
