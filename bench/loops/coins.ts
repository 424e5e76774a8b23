// Coins go round the table until one player has all that are left. Each size of the pot is a large, tangled loop.
import { defineGame, rule } from "fairfight";

const DIE = ["keep", "left", "keep", "right", "keep", "pot"];

export default defineGame({
  name: "coins",
  rules: { players: rule.integer(6, { min: 2, max: 6 }) },
  outcomes: ["opener", "another"],
  start: ({ players }) => ({
    purses: Array.from({ length: players }, () => 3),
    roller: 0,
    step({ dice }): void {
      const { purses, roller } = this;
      for (let dieLeft = Math.min(3, purses[roller]); dieLeft > 0; dieLeft--) {
        const face = dice.pick(DIE);
        if (face !== "keep") purses[roller]--;
        if (face === "left") purses[(roller + 1) % players]++;
        if (face === "right") purses[(roller + players - 1) % players]++;
      }
      this.roller = (roller + 1) % players;
    },
    outcome(): "opener" | "another" | undefined {
      if (this.purses.filter((coins) => coins > 0).length > 1) return undefined;
      return this.purses[0] > 0 ? "opener" : "another";
    },
  }),
});
