// Two fleets of one price, each of one kind of ship, close in and fire broadsides at the nearest hull.
import { defineGame, type Row, rule } from "fairfight";
import ships from "./fleets.csv";

function launch(ship: Row, purse: number): number[] {
  return Array.from({ length: Math.floor(purse / ship.price) }, () => ship.hull);
}

function batter(hulls: number[], hits: number, shooter: Row, target: Row): void {
  const harm = Math.max(1, shooter.guns * (shooter.hunts === target.name ? 2 : 1) - target.plating);
  for (let left = hits; left > 0 && hulls.length > 0; left--) {
    hulls[0] -= harm;
    if (hulls[0] <= 0) hulls.shift();
  }
}

export default defineGame({
  name: "fleets",
  rules: { north: rule.unit(ships), south: rule.unit(ships), purse: rule.integer(72) },
  outcomes: ["north", "south", "draw"],
  start: ({ north, south, purse }) => ({
    northHulls: launch(north, purse),
    southHulls: launch(south, purse),
    gap: Math.max(north.reach, south.reach),
    step({ dice }) {
      const northHits = north.reach < this.gap ? 0 : dice.successes(this.northHulls.length, north.aim);
      const southHits = south.reach < this.gap ? 0 : dice.successes(this.southHulls.length, south.aim);
      batter(this.southHulls, northHits, north, south);
      batter(this.northHulls, southHits, south, north);
      this.gap = Math.max(0, this.gap - 1);
    },
    outcome() {
      if (this.southHulls.length === 0) return this.northHulls.length === 0 ? "draw" : "north";
      return this.northHulls.length === 0 ? "south" : undefined;
    },
  }),
});
