import { Command } from "commander";
import manifest from "../../package.json" with { type: "json" };
import { FairfightError, quote } from "../base/error.js";
import { COMMANDS } from "./command-list.js";
import { refuseFlagSlips } from "./flag-slips.js";
import { addExamples } from "./flags.js";

/** Runs one command line: the words after `fairfight`. */
export async function runCommand(words: readonly string[]): Promise<void> {
  const program = new Command("fairfight")
    .description(manifest.description)
    .version(manifest.version)
    .usage("<command> [game] [options]")
    .configureHelp({ subcommandTerm: (command) => command.name() })
    .allowExcessArguments()
    .hook("preAction", (_, command) => rejectExtraWords(command))
    .exitOverride();
  // Only the command that was asked for is loaded.
  const wanted = words.find((word) => word !== "help" && word !== "--");
  for (const { name, summary, load } of COMMANDS) {
    const command = program.command(name).summary(summary);
    command.showHelpAfterError(`Run "fairfight ${name} --help" to see what it takes.`);
    if (name === wanted) (await load()).declare(command);
    refuseFlagSlips(command, words);
  }
  program.showHelpAfterError('Run "fairfight --help" to see the commands.');
  addExamples(program, {
    "play zombie": "Play one of the built-in games",
    "odds barrel --set jumpChance=1/3": "Find a game's odds, with a rule changed",
    "init my-game.ts": "Start a game of your own, and use its path wherever a game goes",
  });
  await program.parseAsync(words, { from: "user" });
}

/** Commander would count them without showing them. */
function rejectExtraWords({ args, registeredArguments }: Command): void {
  const extra = args[registeredArguments.length];
  if (extra === undefined || registeredArguments.at(-1)?.variadic) return;
  const mend = extra.includes("=")
    ? `Each rule needs a flag of its own, as in --set ${extra}`
    : "If it belongs to the word before it, put quotes around both.";
  throw new FairfightError(`Unexpected ${quote(extra)}. ${mend}`);
}
