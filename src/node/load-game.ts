import { existsSync } from "node:fs";
import { FairfightError } from "../base/error.js";
import { matchName, unknownName } from "../base/names.js";
import type { Game } from "../game/define-game.js";
import { redirectConsole, redirectOutput } from "./game-console.js";
import { builtInGames, type GameModule, importGame } from "./game-module.js";

export interface LoadedGame {
  game: Game;
  /** Where a worker finds the same game. */
  module: GameModule;
}

/** Whether GAME on a command line names a file, as against a built-in game. */
export function isGameFile(typed: string): boolean {
  return /\.m?[jt]s$/i.test(typed);
}

/** Loads a built-in game by its name, or a game file by its path. What a file prints goes to stderr. */
export async function loadGame(
  typed: string,
  { isPlayed = false, roster }: { isPlayed?: boolean; roster?: string } = {},
): Promise<LoadedGame> {
  if (!isGameFile(typed)) {
    const loaded = await loadBuiltIn(typed);
    if (roster === undefined) return loaded;
    throw new FairfightError(`${loaded.game.name} has no sheet for ${roster} to replace.`);
  }
  if (isPlayed) redirectConsole(process.stderr);
  else redirectOutput((text) => process.stderr.write(text));
  return loadFile(typed, roster);
}

async function loadBuiltIn(typed: string): Promise<LoadedGame> {
  const games = await builtInGames();
  const names = games.map((game) => game.name);
  const name = matchName(typed, names);
  if (name !== undefined) return { game: games[names.indexOf(name)], module: { builtIn: name } };
  const { message } = unknownName(typed, names, "game");
  const file = ["ts", "mts", "js", "mjs"].map((ending) => `${typed}.${ending}`).find(existsSync);
  const mend = file
    ? `For the file, give its ending too: ${file}`
    : "Or give the path of a .ts, .mts, .js or .mjs file.";
  throw new FairfightError(`${message}\n${mend}`);
}

/** Loads a game file, and leaves the console alone. */
export async function loadFile(path: string, roster?: string): Promise<LoadedGame> {
  const program = await (await import("./game-files.js")).compileForNode(path, { roster });
  return { game: await importGame({ program }), module: { program } };
}
