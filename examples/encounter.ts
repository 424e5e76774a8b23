// A tabletop encounter: three heroes against a troll and its wolves. There are far too many positions to solve, so
// use `fairfight simulate`. `targets` says what the designer is after, and every report says whether that is met.
import { type Dice, defineGame, type Fight, type RulesOf, rule, type Turn } from "fairfight";

const rules = {
  heroHealth: rule.integer(20, { min: 1, max: 100, about: "Damage a hero can take. The knight takes 6 more" }),
  wolves: rule.integer(3, { min: 0, max: 10, about: "Wolves that run with the troll" }),
  trollHealth: rule.integer(56, { min: 1, max: 200, about: "Damage the troll can take" }),
  trollDamage: rule.dice("2d6+3", { about: "What the troll's club does" }),
  heals: rule.integer(2, { min: 0, max: 10, about: "Times that the priest can raise a fallen hero" }),
};
type Rules = RulesOf<typeof rules>;

interface Creature {
  name: string;
  health: number;
  armor: number;
  aim: number;
  damage: string;
}

class Encounter implements Fight {
  heroes: Creature[];
  foes: Creature[];
  /** Who acts next, counting through the heroes and then the foes. */
  turn = 0;
  heals: number;
  someoneFell = false;

  constructor(rules: Rules) {
    this.heroes = [
      { name: "knight", health: rules.heroHealth + 6, armor: 17, aim: 5, damage: "1d10+3" },
      { name: "ranger", health: rules.heroHealth, armor: 14, aim: 7, damage: "1d8+4" },
      { name: "priest", health: rules.heroHealth, armor: 15, aim: 4, damage: "1d6+2" },
    ];
    const wolf = { name: "wolf", health: 9, armor: 12, aim: 4, damage: "1d6+1" };
    const troll = { name: "troll", health: rules.trollHealth, armor: 13, aim: 6, damage: rules.trollDamage };
    this.foes = [troll, ...Array.from({ length: rules.wolves }, () => ({ ...wolf }))];
    this.heals = rules.heals;
  }

  // One creature's turn.
  step({ dice, say, tally }: Turn): void {
    const everyone = [...this.heroes, ...this.foes];
    const actor = everyone[this.turn];
    const fallen = this.heroes.find(({ health }) => health === 0);
    if (this.turn === 0) {
      tally("rounds");
      say?.(`The party: ${this.heroes.map(({ name, health }) => `${name} ${health}`).join(", ")}`, { tone: "title" });
    }
    this.turn = (this.turn + 1) % everyone.length;
    if (actor.health === 0) return;

    if (actor.name === "priest" && fallen && this.heals > 0) {
      this.heals--;
      fallen.health = dice.roll("1d8+3");
      say?.(`The priest raises the ${fallen.name}, with ${fallen.health} health.`, { tone: "good" });
      return;
    }
    // Heroes finish off the weakest foe. Foes go for anyone.
    const target = this.heroes.includes(actor)
      ? standing(this.foes).reduce((a, b) => (b.health < a.health ? b : a))
      : dice.pick(standing(this.heroes));
    const damage = attack(actor, target, dice);
    this.someoneFell ||= this.heroes.some(({ health }) => health === 0);
    if (damage === 0) say?.(`The ${actor.name} misses the ${target.name}.`, { tone: "quiet" });
    else if (target.health > 0)
      say?.(`The ${actor.name} does ${damage} to the ${target.name} (${target.health} left).`);
    else say?.(`The ${actor.name} fells the ${target.name}.`, { tone: this.foes.includes(target) ? "good" : "bad" });
  }

  outcome(): "victory" | "wipe" | undefined {
    if (standing(this.foes).length === 0) return "victory";
    return standing(this.heroes).length === 0 ? "wipe" : undefined;
  }

  measures(): { someoneFell: boolean } {
    return { someoneFell: this.someoneFell };
  }
}

function standing(creatures: Creature[]): Creature[] {
  return creatures.filter(({ health }) => health > 0);
}

function attack(attacker: Creature, target: Creature, dice: Dice): number {
  if (dice.roll("d20") + attacker.aim < target.armor) return 0;
  const damage = Math.min(target.health, dice.roll(attacker.damage));
  target.health -= damage;
  return damage;
}

export default defineGame({
  name: "encounter",
  about: "A knight, a ranger and a priest meet a troll and its wolves.",
  rules,
  outcomes: ["victory", "wipe"],
  start: (rules) => new Encounter(rules),
  targets: { wipe: "5%..15%", rounds: "5..9" },
});
