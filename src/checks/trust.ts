import type { Game } from "../game/define-game.js";

const trusted: Game[] = [];

/** Spares a built-in game the checks, which the tests make of it instead. */
export function trust(game: Game): Game {
  if (!isTrusted(game)) trusted.push(game);
  return game;
}

export function isTrusted(game: Game): boolean {
  return trusted.some(({ start, strategies }) => start === game.start && strategies === game.strategies);
}
