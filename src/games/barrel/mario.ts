import { GameCharacters } from "./game-characters.js";

/** The random number with which a jump lands. The other is 0. */
const LANDS = 1;

/** Runs up to Gorilla, and jumps on him. */
export class Mario extends GameCharacters {
  private _health = 1;

  constructor() {
    super("Mario");
  }

  get health(): number {
    return this._health;
  }

  /** Mario lives for as long as he has health. */
  set health(health: number) {
    this._health = health;
    this.alive = health > 0;
  }

  move(): void {
    this.location -= 1;
  }

  /** A 1 lands him on his target. On a 0 he comes down where he stood. */
  attack(target: GameCharacters, randomNumber: number): void {
    if (randomNumber === LANDS) this.location = target.location;
  }
}
