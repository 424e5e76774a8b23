// Rolls in array callbacks. Every ship fires at once, and the weakest sink first.
import { defineGame, type Fight, type Turn } from "fairfight";

class Fleets implements Fight {
  red = [1, 1, 1, 1, 1, 2, 2, 3, 3, 4].map((guns) => ({ guns }));
  blue = [2, 2, 2, 2, 2, 2, 3, 3, 4].map((guns) => ({ guns }));

  step({ dice }: Turn): void {
    const redHits = this.red.filter((ship) => dice.roll("d6") <= ship.guns).length;
    const blueHits = this.blue.filter((ship) => dice.roll("d6") <= ship.guns).length;
    this.red = this.red.slice(blueHits);
    this.blue = this.blue.slice(redHits);
  }

  outcome(): "red" | "blue" | "neither" | undefined {
    if (this.red.length === 0) return this.blue.length === 0 ? "neither" : "blue";
    return this.blue.length === 0 ? "red" : undefined;
  }
}

export default defineGame({ name: "fleets", outcomes: ["red", "blue", "neither"], start: () => new Fleets() });
