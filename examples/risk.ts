// defineRoll: a clash of five dice is worked out once for each number of dice, and is then a single draw.
// The highest dice are paired off. Each pair costs its loser an army, and ties go to the defender.
import { type Dice, defineGame, defineRoll, type Fight, rule, type Turn } from "fairfight";

/** The armies that the defender loses. */
const clash = defineRoll((dice: Dice, attackDice: number, defenseDice: number): number => {
  const attack = dice.pool(attackDice, 6);
  const defense = dice.pool(defenseDice, 6);
  return defense.filter((die, pair) => pair < attackDice && attack[pair] > die).length;
});

class Battle implements Fight {
  constructor(
    public attackers: number,
    public defenders: number,
  ) {}

  step({ dice, say }: Turn): void {
    const attackDice = Math.min(3, this.attackers);
    const defenseDice = Math.min(2, this.defenders);
    const defendersLost = clash(dice, attackDice, defenseDice);
    const attackersLost = Math.min(attackDice, defenseDice) - defendersLost;
    this.defenders -= defendersLost;
    this.attackers -= attackersLost;
    say?.(
      `The attacker loses ${attackersLost} and the defender ${defendersLost}: ${this.attackers} against ${this.defenders}.`,
    );
  }

  outcome(): "attacker" | "defender" | undefined {
    if (this.defenders === 0) return "attacker";
    if (this.attackers === 0) return "defender";
    return undefined;
  }

  measures(): { attackersLeft: number } {
    return { attackersLeft: this.attackers };
  }
}

export default defineGame({
  name: "risk",
  about: "A battle in Risk, fought to the last army: three dice against two, with ties to the defender.",
  rules: {
    attackers: rule.integer(10, { min: 1, max: 1000, about: "Armies that attack" }),
    defenders: rule.integer(10, { min: 1, max: 1000, about: "Armies that defend" }),
  },
  outcomes: ["attacker", "defender"],
  start: (rules) => new Battle(rules.attackers, rules.defenders),
});
