// A hero against a troll. Each round the hero attacks or drinks a potion, and the troll swings back.
import { defineGame, type Fight, type RulesOf, rule, type Turn } from "fairfight";

// Whatever you may want to tune is a rule. Flags, rules files, sliders and balancing all come from these.
const rules = {
  heroHealth: rule.integer(12, { min: 1, max: 100, about: "Damage the hero can take" }),
  heroHit: rule.chance(0.6, { about: "The hero's chance to hit" }),
  heroDamage: rule.dice("1d6+1", { about: "What the hero's hit does" }),
  potions: rule.integer(1, { min: 0, max: 10, about: "Potions that the hero carries" }),
  trollHealth: rule.integer(23, { min: 1, max: 100, about: "Damage the troll can take" }),
  trollHit: rule.chance(0.4, { about: "The troll's chance to hit" }),
};
type Rules = RulesOf<typeof rules>;

class Brawl implements Fight {
  // All that changes during a fight lives in its fields.
  hero: number;
  troll: number;
  potions: number;
  rules: Rules;

  constructor(rules: Rules) {
    this.rules = rules;
    this.hero = rules.heroHealth;
    this.troll = rules.trollHealth;
    this.potions = rules.potions;
  }

  // What the player can choose before the next step. An empty list is no decision.
  choices(): string[] {
    return this.potions > 0 && this.hero < this.rules.heroHealth ? ["attack", "drink"] : [];
  }

  // One move. All chance comes from the dice, never from Math.random.
  step({ dice, choice, say }: Turn): void {
    if (choice === "drink") {
      this.potions--;
      this.hero = Math.min(this.hero + dice.roll("2d4+2"), this.rules.heroHealth);
      say?.(`The hero drinks a potion, and has ${this.hero} health.`);
    } else if (dice.chance(this.rules.heroHit)) {
      this.troll = Math.max(this.troll - dice.roll(this.rules.heroDamage), 0);
      say?.(`The hero hits. The troll has ${this.troll} health.`, { tone: "good" });
    } else {
      say?.("The hero misses.", { tone: "quiet" });
    }
    if (this.troll > 0 && dice.chance(this.rules.trollHit)) {
      this.hero = Math.max(this.hero - dice.roll("2d4"), 0);
      say?.(`The troll hits. The hero has ${this.hero} health.`, { tone: "bad" });
    }
  }

  // How the fight ended, or undefined while it goes on.
  outcome(): "win" | "lose" | undefined {
    if (this.troll === 0) return "win";
    if (this.hero === 0) return "lose";
    return undefined;
  }

  // Numbers to report, read when the fight has ended.
  measures(): Record<string, number> {
    return { healthLeft: this.hero };
  }
}

export default defineGame({
  name: "brawl",
  rules,
  outcomes: ["win", "lose"],
  start: (rules) => new Brawl(rules),
});
