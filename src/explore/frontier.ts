import type { Fight } from "../game/fight.js";

/** Whom an expander works for. */
export interface Frontier {
  /** The target of an edge that leads to this fight: a node, or `~ending`. `remake` makes the same fight again. */
  targetOf(fight: Fight, remake: () => Fight): number;
  /** Hears of the paths run since the last call, and throws if they were more than can be afforded. */
  spend(paths: number): void;
}
