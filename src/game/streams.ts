// Game number `n` of a seed rolls the seed's stream `n`. Whatever else rolls has a stream that no game's dice use.
import { SeededDice } from "../dice/seeded-dice.js";

/** More than the games in any simulation. */
const GAMES = 2 ** 30;

/** For `best` and `learned`, the same in `simulate` and `play`. */
export function ownDiceFor(seed: number, game: number): SeededDice {
  return new SeededDice(seed, GAMES + game);
}

/** For a strategy that chooses in a person's place, so that typing the same choices replays the game. */
export function understudysDiceFor(seed: number, game: number): SeededDice {
  return new SeededDice(seed, -1 - game);
}
