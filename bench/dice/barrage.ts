// A long loop of rolls in one step. Each arrow must hit, with one reroll of a 1, then pierce, then get past a shield.
import { defineGame, type Fight, type Turn } from "fairfight";

const ARROWS = 60;
const HEALTH = 3;

class Barrage implements Fight {
  guards = 8;
  health = HEALTH;
  isOver = false;

  step({ dice }: Turn): void {
    for (let arrow = 0; arrow < ARROWS && this.guards > 0; arrow++) {
      let aim = dice.roll("d6");
      if (aim === 1) aim = dice.roll("d6");
      if (aim < 4 || dice.roll("d6") < 3 || dice.roll("d6") > 4) continue;
      this.health -= dice.roll("d3");
      if (this.health > 0) continue;
      this.guards--;
      this.health = HEALTH;
    }
    this.isOver = true;
  }

  outcome(): "routed" | "holds" | undefined {
    if (!this.isOver) return undefined;
    return this.guards === 0 ? "routed" : "holds";
  }
}

export default defineGame({ name: "barrage", outcomes: ["routed", "holds"], start: () => new Barrage() });
