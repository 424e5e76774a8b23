// Three heroes climb a tower, and meet a warden on each floor. Most fights are too large to solve, and are simulated.
import { type Dice, defineGame, type Row, rule, type Turn } from "fairfight";
import rows from "./tower.csv";

const HEROES = ["Knight", "Archer", "Witch"];
const WARDENS_BLOWS = 2;

class Floor {
  readonly health: number[];
  wardenHealth: number;

  constructor(
    private readonly heroes: readonly Row[],
    private readonly warden: Row,
  ) {
    this.health = heroes.map(({ health }) => health);
    this.wardenHealth = warden.health;
  }

  step({ dice }: Turn): void {
    for (const hero of this.standing()) this.wardenHealth -= blow(dice, this.heroes[hero], this.warden);
    for (let blows = 0; blows < WARDENS_BLOWS && this.outcome() === undefined; blows++) {
      const hero = dice.pick(this.standing());
      this.health[hero] = Math.max(0, this.health[hero] - blow(dice, this.warden, this.heroes[hero]));
    }
  }

  outcome(): "climb" | "fall" | undefined {
    if (this.wardenHealth <= 0) return "climb";
    return this.standing().length === 0 ? "fall" : undefined;
  }

  private standing(): number[] {
    return [...this.health.keys()].filter((hero) => this.health[hero] > 0);
  }
}

function blow(dice: Dice, attacker: Row, defender: Row): number {
  return dice.roll("d20") + attacker.aim >= defender.armor ? dice.roll(attacker.strike) : 0;
}

export default defineGame({
  name: "tower",
  rules: { floor: rule.integer(1, { min: 1, max: 5 }) },
  outcomes: ["climb", "fall"],
  targets: { climb: "77-83%", steps: "4-6" },
  start({ floor }) {
    const onFloor = (name: string): Row => rows.find((row) => row.name === `${name} ${floor}`) as Row;
    return new Floor(HEROES.map(onFloor), onFloor("Warden"));
  },
});
