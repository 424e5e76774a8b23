// "fairfight/node": what the library can do only with a disk.
import { fileURLToPath } from "node:url";
import { FairfightError } from "../base/error.js";
import type { Game } from "../game/define-game.js";
import { loadFile } from "./load-game.js";
import { locatedMessage } from "./locate.js";

export { sheetsWith } from "../studies/roster/sheets-with.js";

/**
 * Loads a game file as the command line does, so that `odds` and the rest give what the commands give. `roster` is a
 * sheet to take the place of the one that it imports.
 */
export async function loadGame(path: string | URL, { roster }: { roster?: string | URL } = {}): Promise<Game> {
  try {
    return (await loadFile(pathOf(path), roster === undefined ? undefined : pathOf(roster))).game;
  } catch (error) {
    throw error instanceof FairfightError ? new FairfightError(locatedMessage(error), error) : error;
  }
}

function pathOf(file: string | URL): string {
  return String(file).startsWith("file:") ? fileURLToPath(file) : String(file);
}
