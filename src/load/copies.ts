import type { Game } from "../game/define-game.js";
import type { Runtimes } from "./runtimes.js";

/** What is known of a game because its files were loaded here. */
export interface LoadedCopy {
  readonly runtimes: Runtimes;
  /** Runs the files again, for a game that has seen no play. Files with a top-level `await` can't be. */
  readonly fresh?: () => Game;
}

const copies = new WeakMap<Game, LoadedCopy>();

/** There is none for a built-in game, or for one that a script imported itself. */
export function loadedCopy(game: Game): LoadedCopy | undefined {
  return copies.get(game);
}

export function rememberCopy(game: Game, copy: LoadedCopy): void {
  copies.set(game, copy);
}
