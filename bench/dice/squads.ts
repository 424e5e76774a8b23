// Two squads fire at once, each model with a die to hit and a die to wound.
import { type Dice, defineGame, type Fight, type Turn } from "fairfight";

class Squad {
  constructor(
    public models: number,
    readonly hitsOn: number,
  ) {}

  fire(dice: Dice): number {
    let kills = 0;
    for (let shot = 0; shot < this.models; shot++) if (dice.roll("d6") >= this.hitsOn && dice.roll("d6") >= 4) kills++;
    return kills;
  }

  lose(models: number): void {
    this.models = Math.max(0, this.models - models);
  }
}

class Firefight implements Fight {
  elite = new Squad(20, 3);
  mob = new Squad(36, 6);

  step({ dice }: Turn): void {
    const [byElite, byMob] = [this.elite.fire(dice), this.mob.fire(dice)];
    this.mob.lose(byElite);
    this.elite.lose(byMob);
  }

  outcome(): "elite" | "mob" | undefined {
    if (this.mob.models === 0) return "elite";
    return this.elite.models === 0 ? "mob" : undefined;
  }
}

export default defineGame({ name: "squads", outcomes: ["elite", "mob"], start: () => new Firefight() });
