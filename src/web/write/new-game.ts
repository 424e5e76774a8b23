import { defineGame, rule } from "fairfight";

export default defineGame({
  name: "my-game",
  // What you may want to tune.
  rules: { hit: rule.chance(0.5, { about: "The chance to hit" }) },
  outcomes: ["win", "lose"],
  start: (rules) => ({
    // All that changes during a game lives in its fields.
    hits: 0,
    misses: 0,

    // One move. All chance comes from the dice.
    step({ dice, say }) {
      if (dice.chance(rules.hit)) this.hits++;
      else this.misses++;
      say?.(`Hits ${this.hits}, misses ${this.misses}`);
    },

    // How the game ended, or undefined while it goes on.
    outcome() {
      if (this.hits === 3) return "win";
      if (this.misses === 2) return "lose";
      return undefined;
    },
  }),
});
