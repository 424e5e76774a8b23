// A knight against a dragon that breathes fire every third round. From size 4 or so, random play never wins.
import { defineGame, type Fight, rule, type Turn } from "fairfight";

class Hunt implements Fight {
  knight: number;
  dragon: number;
  javelins: number;
  salves: number;
  /** Rounds for which the dragon still bleeds. */
  bleeding = 0;
  /** Rounds until the fire. */
  fuse = 2;

  constructor(readonly size: number) {
    this.knight = 16 * size;
    this.dragon = 26 * size;
    this.javelins = 3 * size;
    this.salves = size;
  }

  choices(): string[] {
    return ["slash", "shield", ...(this.javelins > 0 ? ["throw"] : []), ...(this.salves > 0 ? ["salve"] : [])];
  }

  step({ dice, choice }: Turn): void {
    if (choice === "slash" && dice.chance(0.75)) this.dragon -= dice.between(2, 4);
    if (choice === "throw") {
      this.javelins--;
      // It rests after its fire, and is easier to hit.
      if (dice.chance(this.fuse === 2 ? 0.85 : 0.35)) this.bleeding = 3;
    }
    if (choice === "salve") {
      this.salves--;
      this.knight = Math.min(this.knight + 5, 16 * this.size);
    }
    if (this.bleeding > 0) {
      this.bleeding--;
      this.dragon -= 2;
    }
    if (this.dragon <= 0) return;
    if (this.fuse > 0) this.knight -= dice.chance(0.6) ? dice.between(1, 3) : 0;
    else this.knight -= dice.chance(choice === "shield" ? 0.25 : 0.95) ? 9 : 0;
    this.fuse = (this.fuse + 2) % 3;
  }

  outcome(): "win" | "lose" | undefined {
    return this.dragon <= 0 ? "win" : this.knight <= 0 ? "lose" : undefined;
  }
}

export default defineGame({
  name: "dragon",
  rules: { size: rule.integer(2, { min: 1, max: 50 }) },
  outcomes: ["win", "lose"],
  start: (rules) => new Hunt(rules.size),
});
