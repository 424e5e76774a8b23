// "fairfight/node": what the library can do only with a disk.
import { fileURLToPath } from "node:url";
import { FairfightError } from "../base/error.js";
import type { Game } from "../game/define-game.js";
import { loadFile } from "./load-game.js";
import { locatedMessage } from "./locate.js";

/** Loads a game file as the command line does, so that `odds` and the rest give what the commands give. */
export async function loadGame(path: string | URL): Promise<Game> {
  try {
    return (await loadFile(String(path).startsWith("file:") ? fileURLToPath(path) : String(path))).game;
  } catch (error) {
    throw error instanceof FairfightError ? new FairfightError(locatedMessage(error), error) : error;
  }
}
