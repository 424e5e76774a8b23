// What `openTerminal` loads: the screen, the questions and the dice of `play`, without its loop.
import { Command } from "commander";
import { FairfightError } from "../../base/error.js";
import { resolveSeed } from "../../dice/seed.js";
import type { Game } from "../../game/define-game.js";
import { GameRolls, substitutesDiceFor } from "../../game/streams.js";
import type { Terminal } from "../../game/terminal.js";
import { Host, INPUT_HAS_ENDED } from "../../play/host.js";
import { Lobby } from "../../play/lobby.js";
import { addRuleFlags, addSeedFlag, type RuleFlags, readRuleFlags } from "../flags.js";
import { printError, printNotice, watchOutput } from "../messages.js";
import { TerminalScreen } from "./terminal-screen.js";
import { addTranscriptFlags, openTranscript, type TranscriptFlags } from "./transcript-flags.js";

export async function open(game: Game, args: readonly string[]): Promise<Terminal> {
  watchOutput();
  return terminalFor(game, args).catch(exitWith);
}

async function terminalFor(game: Game, args: readonly string[]): Promise<Terminal> {
  const command = new Command(game.name).description(game.about ?? "");
  command.exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : 2));
  for (const addFlags of [addRuleFlags, addSeedFlag, addTranscriptFlags]) addFlags(command);
  const flags = command.parse(args, { from: "user" }).opts<RuleFlags & TranscriptFlags & { seed?: number }>();
  const given = await readRuleFlags(game, flags);
  const seed = resolveSeed(flags.seed);
  const screen = new TerminalScreen(game, seed, openTranscript(game, seed, flags));
  const host = new Host(screen);
  const lobby = new Lobby(game, host, given);

  let gamesPlayed = 0;
  let { dice } = new GameRolls(seed, gamesPlayed);
  let standInDice: ReturnType<typeof substitutesDiceFor> | undefined;
  function standIn<Chosen>(choices: readonly Chosen[]): Chosen {
    if (standInDice === undefined) printNotice({ message: INPUT_HAS_ENDED, isForPlayer: true });
    standInDice ??= substitutesDiceFor(seed, gamesPlayed);
    standInDice.beginStep();
    return standInDice.pick(choices);
  }

  return {
    askRules: (questions) => lobby.askRules(questions).catch((error) => screen.close().then(() => exitWith(error))),
    async nextTurn(choices = []) {
      await screen.beginStep();
      dice.beginStep();
      const choice = choices.length > 0 ? await host.decide(choices, [], () => standIn(choices)) : undefined;
      return { dice, choice, say: host.narrate, tally(): void {} };
    },
    askToPlayAgain() {
      gamesPlayed += 1;
      dice = new GameRolls(seed, gamesPlayed).dice;
      return lobby.askToPlayAgain();
    },
    close: () => screen.close(),
  };
}

function exitWith(error: unknown): never {
  if (!(error instanceof FairfightError)) throw error;
  printError(error);
  process.exit();
}
