import { GameCharacters } from "./game-characters.js";

/** Rolls after Mario. */
export class Barrel extends GameCharacters {
  constructor() {
    super("Barrel");
  }

  move(): void {
    this.location -= 1;
  }
}
