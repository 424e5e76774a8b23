import { type RulesOf, rule } from "fairfight";

export const rules = {
  people: rule.integer(10, { min: 1, max: 1000, about: "People sheltering in CBT" }),
  nights: rule.integer(10, { min: 1, max: 1000, about: "Nights to survive" }),
  ammo: rule.integer(150, { min: 0, max: 1000, about: "Rounds that each person starts with" }),
  food: rule.integer(80, { min: 0, max: 1_000_000, about: "Rations in store; a person eats one a day" }),
  hordeMin: rule.integer(10, { min: 0, max: 1000, about: "Fewest zombies in a night" }),
  hordeMax: rule.integer(50, { min: 0, max: 1000, about: "Most zombies in a night" }),

  gunHit: rule.chance(1 / 5, { about: "Chance that a shot hits" }),
  gunInstantKill: rule.chance(1 / 3, { about: "Chance that a shot that hits kills at once" }),
  gunHitsToKill: rule.integer(2, { min: 1, max: 1000, about: "Gunshot wounds that destroy a zombie" }),
  gunMissDeath: rule.chance(1 / 2, { about: "Chance that a missed shot kills the fighter" }),

  bluntHit: rule.chance(1 / 3, { about: "Chance that a blow hits" }),
  bluntInstantKill: rule.chance(1 / 10, { about: "Chance that a blow that hits kills at once" }),
  bluntHitsToKill: rule.integer(3, { min: 1, max: 1000, about: "Blunt wounds that destroy a zombie" }),
  bluntMissDeath: rule.chance(1, { about: "Chance that a missed blow kills the fighter" }),

  scavenging: rule.flag(false, { about: "Each morning, choose to stay or to go out for food or ammo" }),
  barricade: rule.integer(6, { min: 0, max: 1000, about: "Scavenging: zombies kept out by a day of staying in" }),
  foodRunDeath: rule.chance(1 / 5, { about: "Scavenging: chance that a food run kills the scavenger" }),
  foodCrate: rule.integer(10, { min: 0, max: 1000, about: "Scavenging: rations in a crate; a run finds 1 to 3" }),
  ammoRunDeath: rule.chance(1 / 4, { about: "Scavenging: chance that an ammo run kills the scavenger" }),
  ammoRefill: rule.integer(40, { min: 0, max: 1000, about: "Scavenging: rounds that an ammo run fills the gun to" }),
};

export type ZombieRules = RulesOf<typeof rules>;

export const presets = {
  classic: {},
  balanced: { gunHit: 0.965 },
  // Small hordes and few rounds keep a night short to read, and the best play within reach of `--hints`.
  campaign: {
    scavenging: true,
    ammo: 12,
    food: 30,
    hordeMin: 5,
    hordeMax: 15,
    gunHit: 0.8,
    gunMissDeath: 0.05,
    bluntHitsToKill: 2,
  },
} satisfies Record<string, Partial<ZombieRules>>;

export function checkHordes({ hordeMin, hordeMax }: ZombieRules): string | undefined {
  return hordeMin <= hordeMax ? undefined : `hordeMin (${hordeMin}) can't be more than hordeMax (${hordeMax}).`;
}
