// Helpers that roll until they like the result: ties are rolled again, and so are feeble throws.
import { type Dice, defineGame, type Fight, type Turn } from "fairfight";

class Wrestling implements Fight {
  champion = 12;
  challenger = 15;

  step({ dice }: Turn): void {
    if (winsGrapple(dice, 4, 2)) this.challenger -= throwDown(dice);
    else this.champion -= throwDown(dice);
  }

  outcome(): "champion" | "challenger" | undefined {
    if (this.champion <= 0) return "challenger";
    return this.challenger <= 0 ? "champion" : undefined;
  }
}

function winsGrapple(dice: Dice, skill: number, rivalSkill: number): boolean {
  for (;;) {
    const lead = dice.roll("d20") + skill - (dice.roll("d20") + rivalSkill);
    if (lead !== 0) return lead > 0;
  }
}

function throwDown(dice: Dice): number {
  let force = dice.roll("d8");
  while (force < 3) force = dice.roll("d8");
  return force;
}

export default defineGame({ name: "wrestling", outcomes: ["champion", "challenger"], start: () => new Wrestling() });
