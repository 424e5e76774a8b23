import { GameCharacters } from "./game-characters.js";

/** Stands still, and waits to be jumped on. */
export class Gorilla extends GameCharacters {
  constructor() {
    super("Gorilla");
  }
}
