import type { Game } from "../game/define-game.js";
import type { Fight } from "../game/fight.js";
import { loadedCopy } from "../load/copies.js";

/** All of a loaded game's code. Of any other, only what its functions and its fight's methods show. */
export function codeInSight(game: Game, fight?: Fight): string {
  const parts = [game.start, ...Object.values(game.strategies), ...(fight ? membersOf(fight).values() : [])];
  return loadedCopy(game)?.code ?? parts.filter((part) => typeof part === "function").join("\n");
}

/** A fight's own, and those of its classes. */
export function membersOf(fight: Fight): Map<string, unknown> {
  const members = new Map<string, unknown>();
  for (let holder = fight; holder && holder !== Object.prototype; holder = Object.getPrototypeOf(holder)) {
    for (const [name, { value, get }] of Object.entries(Object.getOwnPropertyDescriptors(holder))) {
      if (!members.has(name)) members.set(name, get === undefined ? value : undefined);
    }
  }
  return members;
}
