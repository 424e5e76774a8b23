// Exploding dice have no highest total, so the answer is bounded: certain, and tight to the last digit shown.
// Roll ten d10, adding another roll to each die that shows a 10, and keep the best five.
import { defineGame, type Fight, type RulesOf, rule, type Turn } from "fairfight";

const rules = {
  roll: rule.dice("10d10!!kh5"),
  target: rule.integer(60, { min: 1, max: 200, about: "The total to reach" }),
};
type CheckRules = RulesOf<typeof rules>;

class Check implements Fight {
  total: number | undefined = undefined;

  constructor(readonly rules: CheckRules) {}

  step({ dice, say }: Turn): void {
    this.total = dice.roll(this.rules.roll);
    say?.(`You need ${this.rules.target}, and ${this.rules.roll} gives you ${this.total}.`);
  }

  outcome(): "success" | "failure" | undefined {
    if (this.total === undefined) return undefined;
    return this.total >= this.rules.target ? "success" : "failure";
  }
}

export default defineGame({
  name: "roll-and-keep",
  about: "One roll of exploding dice, of which you keep the best, against a target.",
  rules,
  outcomes: ["success", "failure"],
  start: (rules) => new Check(rules),
});
