// The smallest kind of game: a plain object, one roll a step.
// Roll a d20 each turn. Three successes save you and three failures kill. A 1 is two failures; a 20 saves at once.
import { defineGame, rule } from "fairfight";

export default defineGame({
  name: "death-saves",
  about: "You are dying. Three good rolls of a d20 save you, and three bad ones kill.",
  rules: { difficulty: rule.integer(10, { min: 2, max: 20, about: "The lowest roll that succeeds" }) },
  outcomes: ["lives", "dies"],
  start: (rules) => ({
    successes: 0,
    failures: 0,

    step({ dice, say }): void {
      const roll = dice.roll("d20");
      if (roll === 20) this.successes = 3;
      else if (roll >= rules.difficulty) this.successes += 1;
      else this.failures += roll === 1 ? 2 : 1;
      const tone = roll >= rules.difficulty ? "good" : "bad";
      say?.(`You roll ${roll}. Successes: ${this.successes}, failures: ${this.failures}.`, { tone });
    },

    outcome(): "lives" | "dies" | undefined {
      if (this.successes >= 3) return "lives";
      if (this.failures >= 3) return "dies";
      return undefined;
    },
  }),
});
