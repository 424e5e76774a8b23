import { readFileSync, statSync } from "node:fs";
import { FairfightError } from "../base/error.js";
import { checkPlayer, type SavedPlayer } from "../game/saved-player.js";
import { onFile } from "./file-error.js";

/** In bytes: many times the largest that `train` writes. */
const LARGEST = 100 * 2 ** 20;

export function readPlayerFile(path: string): SavedPlayer {
  const bytes = onFile("read", path, () => {
    const stats = statSync(path);
    if (stats.isDirectory() || (stats.isFile() && stats.size <= LARGEST)) return readFileSync(path);
    throw new FairfightError(`Can't read ${path}: it is a device, or far too large for a saved player.`);
  });
  return checkPlayer(new TextDecoder().decode(bytes), path);
}
