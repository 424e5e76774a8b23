import type { Game } from "../../game/define-game.js";
import { loadedCopy } from "../../load/copies.js";
import type { Meeting } from "../../load/meeting/runtime.js";
import type { Watcher } from "../../state/watcher.js";
import { KeyWriter } from "./key-writer.js";

/** There is none of a game that wasn't loaded by fairfight, as that wasn't rewritten. */
export function sightOf(game: Game): Sight | undefined {
  const runtimes = loadedCopy(game)?.runtimes;
  return runtimes && new Sight(runtimes.$$meeting, runtimes.$$watcher);
}

/** What the engine can see of one rewritten game, from one path to the next. */
export class Sight {
  keys: KeyWriter;

  constructor(
    readonly meeting: Meeting,
    readonly watcher: Watcher,
  ) {
    this.keys = new KeyWriter(watcher);
  }

  /** Frees the texts and shapes that keys have named. Keys from before and after can't be compared. */
  forgetKeys(): void {
    this.keys = new KeyWriter(this.watcher);
  }
}
