// A sword is tempered level by level, and can slip back or shatter. It has few positions, and countless total costs.
import { defineGame } from "fairfight";

const TOP = 16;
const NEW_SWORD = 2_500_000;

export default defineGame({
  name: "forge",
  outcomes: ["tempered"],
  goal: { minimize: "gold" },
  start: () => ({
    level: 0,
    choices(): string[] {
      return this.level >= 10 ? ["bare", "warded"] : ["bare"];
    },
    step({ dice, choice, tally }): void {
      const fee = Math.round(913 * (this.level + 1) ** 2.6);
      tally("gold", choice === "warded" ? 3 * fee : fee);
      if (dice.chance(Math.max(0.4, 0.95 - 0.05 * this.level))) this.level++;
      else if (this.level >= 10 && choice === "bare" && dice.chance(0.05)) {
        tally("gold", NEW_SWORD);
        this.level = 5;
      } else if (this.level > 8) this.level--;
    },
    outcome(): "tempered" | undefined {
      return this.level === TOP ? "tempered" : undefined;
    },
  }),
});
