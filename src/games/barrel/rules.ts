import { type RulesOf, rule } from "fairfight";

export const rules = {
  gorilla: rule.integer(0, { min: 0, max: 1000, about: "Where Gorilla stands" }),
  mario: rule.integer(3, { min: 1, max: 1000, about: "Where Mario starts" }),
  barrel: rule.integer(5, { min: 2, max: 1000, about: "Where Barrel starts" }),
  health: rule.integer(1, { min: 1, max: 1000, about: "Hits from Barrel that it takes to kill Mario" }),
  jumpChance: rule.chance(1 / 2, { about: "Chance that a jump kills Gorilla" }),
};

export type BarrelRules = RulesOf<typeof rules>;

export function checkOrder({ gorilla, mario, barrel }: BarrelRules): string | undefined {
  if (gorilla < mario && mario < barrel) return undefined;
  return `The order must be gorilla < mario < barrel, not gorilla ${gorilla}, mario ${mario}, barrel ${barrel}.`;
}
