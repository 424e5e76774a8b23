// Game number `n` of a seed rolls the seed's stream `n`. Whatever else rolls has a stream that no game's dice use.
import { SeededDice } from "../dice/seeded-dice.js";
import type { Rolls } from "./decision.js";

/** More than the games in any simulation. */
const GAMES = 2 ** 30;

/** The dice of one game, the same in `simulate` and `play`. */
export class GameRolls implements Rolls {
  readonly dice: SeededDice;
  private rolledApart: SeededDice | undefined = undefined;

  constructor(
    private readonly seed: number,
    private readonly game: number,
  ) {
    this.dice = new SeededDice(seed, game);
  }

  /** Most games never need these. */
  get ownDice(): SeededDice {
    this.rolledApart ??= new SeededDice(this.seed, GAMES + this.game);
    this.rolledApart.beginStep();
    return this.rolledApart;
  }
}

/** For a strategy that chooses in a person's place, so that typing the same choices replays the game. */
export function substitutesDiceFor(seed: number, game: number): SeededDice {
  return new SeededDice(seed, -1 - game);
}
