import type { Game } from "../game/define-game.js";
import { runGameCode } from "../game/game-fault.js";
import type { Watcher } from "../state/watcher.js";
import type { Runtimes } from "./runtimes.js";

/** What is known of a game because its files were loaded here. */
export interface LoadedCopy {
  readonly runtimes: Runtimes;
  /** Runs the files again, for a game that has seen no play. Files with a top-level `await` can't be. */
  readonly fresh?: () => Game;
}

/** By the game, and by two of its parts, so that `{ ...game }` with something changed is still known. */
const copies = new WeakMap<object, LoadedCopy & { game: Game }>();

/** There is none for a built-in game, or for one that a script imported itself. */
export function loadedCopy(game: Game): LoadedCopy | undefined {
  const copy = copies.get(game) ?? copies.get(game.strategies) ?? copies.get(game.start);
  const playsAlike = copy?.game.start === game.start && copy.game.strategies === game.strategies;
  return playsAlike ? copy : copy && { ...copy, fresh: undefined };
}

export function rememberCopy(game: Game, copy: LoadedCopy): void {
  for (const key of [game, game.strategies, game.start]) copies.set(key, { ...copy, game });
}

export function watcherOf(game: Game): Watcher | undefined {
  return loadedCopy(game)?.runtimes.$$watcher;
}

/** Whether anything that play has left in this copy could be there for the next game. */
export function mayRemember(game: Game): boolean {
  return watcherOf(game)?.suspects(true) ?? true;
}

/** A copy that remembers no play: the game itself if it doesn't, and also if no other can be had. */
export function unplayed(game: Game): Game {
  const fresh = loadedCopy(game)?.fresh;
  return fresh !== undefined && mayRemember(game) ? runGameCode(fresh) : game;
}
