// Two fighters from a sheet trade blows until one falls. Try: fairfight matchups arena.ts
import { type Dice, defineGame, type Row, rule } from "fairfight";
import fighters from "./fighters.csv";

export default defineGame({
  name: "arena",
  about: "Two fighters strike at once, round after round. Each hits harder against the one that it counters.",
  rules: {
    red: rule.unit(fighters),
    blue: rule.unit(fighters, "Duelist"),
    counterBonus: rule.integer(2, { min: 0, about: "extra damage a hit, against the fighter that one counters" }),
  },
  outcomes: ["red", "blue", "draw"],
  targets: { averages: "45%..55%" },
  start({ red, blue, counterBonus }) {
    function damage(dice: Dice, attacker: Row, defender: Row): number {
      const bonus = attacker.counters === defender.name ? counterBonus : 0;
      return dice.successes(attacker.strikes, attacker.hit) * Math.max(1, attacker.damage + bonus - defender.armor);
    }

    return {
      redHp: red.hp,
      blueHp: blue.hp,
      step({ dice, say }) {
        const [dealt, taken] = [damage(dice, red, blue), damage(dice, blue, red)];
        this.blueHp -= dealt;
        this.redHp -= taken;
        say?.(`Red's ${red.name} deals ${dealt}, and blue's ${blue.name} deals ${taken}.`);
        say?.(`Health: red ${Math.max(0, this.redHp)}, blue ${Math.max(0, this.blueHp)}`, { tone: "quiet" });
      },
      outcome() {
        if (this.blueHp <= 0) return this.redHp <= 0 ? "draw" : "red";
        return this.redHp <= 0 ? "blue" : undefined;
      },
    };
  },
});
