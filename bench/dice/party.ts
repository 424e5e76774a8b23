// Three heroes against a boss, a whole round a step. One step can go millions of ways, and the fight is out of reach.
import { type Dice, defineGame, type Fight, type Turn } from "fairfight";

function strike(dice: Dice, needed: number, damage: string): number {
  const roll = dice.roll("d20");
  if (roll === 20) return dice.roll(damage) + dice.roll(damage);
  return roll >= needed ? dice.roll(damage) : 0;
}

class Battle implements Fight {
  heroes = [44, 32, 38];
  boss = 140;

  step({ dice }: Turn): void {
    for (const health of this.heroes) if (health > 0) this.boss = Math.max(0, this.boss - strike(dice, 8, "2d6+4"));
    for (let swing = 0; swing < 2 && this.outcome() === undefined; swing++) {
      const target = dice.pick([0, 1, 2].filter((hero) => this.heroes[hero] > 0));
      this.heroes[target] = Math.max(0, this.heroes[target] - strike(dice, 10, "2d8+3"));
    }
  }

  outcome(): "win" | "wipe" | undefined {
    if (this.boss === 0) return "win";
    return this.heroes.every((health) => health === 0) ? "wipe" : undefined;
  }
}

export default defineGame({ name: "party", outcomes: ["win", "wipe"], start: () => new Battle() });
