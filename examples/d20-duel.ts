// A loop: when both sides miss, the fight is back where it was.
// A strike hits when d20 + bonus reaches the defense. A 20 always hits and a 1 never does.
import { type Dice, defineGame, type Fight, type RulesOf, rule, type Turn } from "fairfight";

const rules = {
  playerHealth: rule.integer(80, { min: 1, max: 1000 }),
  playerDefense: rule.integer(10, { min: 0, max: 40 }),
  playerBonus: rule.integer(8, { min: 0, max: 20, about: "Added to the attack roll and to the damage" }),
  playerDie: rule.dice("d10"),
  enemyHealth: rule.integer(60, { min: 1, max: 1000 }),
  enemyDefense: rule.integer(20, { min: 0, max: 40 }),
  enemyBonus: rule.integer(5, { min: 0, max: 20, about: "Added to the attack roll and to the damage" }),
  enemyDie: rule.dice("d8"),
};
type DuelRules = RulesOf<typeof rules>;

class Duel implements Fight {
  player: number;
  enemy: number;

  constructor(readonly rules: DuelRules) {
    this.player = rules.playerHealth;
    this.enemy = rules.enemyHealth;
  }

  /** A whole round. The player strikes first. */
  step({ dice, say }: Turn): void {
    const { rules } = this;
    const dealt = strike(dice, rules.playerBonus, rules.playerDie, rules.enemyDefense);
    this.enemy -= dealt;
    if (dealt === 0) say?.("You miss.", { tone: "quiet" });
    else
      say?.(`You hit for ${dealt}. The enemy ${this.enemy > 0 ? `has ${this.enemy} left` : "falls"}.`, {
        tone: "good",
      });
    if (this.enemy <= 0) return;

    const taken = strike(dice, rules.enemyBonus, rules.enemyDie, rules.playerDefense);
    this.player -= taken;
    if (taken === 0) say?.("The enemy misses.", { tone: "quiet" });
    else say?.(`The enemy hits for ${taken}. You ${this.player > 0 ? `have ${this.player} left` : "fall"}.`);
  }

  outcome(): "player" | "enemy" | undefined {
    if (this.enemy <= 0) return "player";
    if (this.player <= 0) return "enemy";
    return undefined;
  }
}

/** The damage done. */
function strike(dice: Dice, bonus: number, die: string, defense: number): number {
  const roll = dice.roll("d20");
  const hits = roll === 20 || (roll > 1 && roll + bonus >= defense);
  return hits ? dice.roll(die) + bonus : 0;
}

export default defineGame({
  name: "d20-duel",
  about: "You and an enemy trade blows until one of you falls.",
  rules,
  outcomes: ["player", "enemy"],
  start: (rules) => new Duel(rules),
});
