// Decisions against a rival, who plays as well as you do. Try: fairfight play pig.ts --hints
// Roll a die as often as you dare, then bank the turn's points. A 1 loses them, and the turn.
import { defineGame, type Fight, rule, type Turn } from "fairfight";

type Move = "roll" | "hold";

const NAMES = ["First", "Second"];

class Pig implements Fight {
  banked = [0, 0];
  /** Whose turn it is: 0 or 1. */
  player = 0;
  atStake = 0;

  constructor(readonly target: number) {}

  /** Holding nothing would only pass the turn, so a turn's first roll is no decision. */
  choices(): Move[] {
    return this.atStake === 0 ? [] : ["roll", "hold"];
  }

  rivalChooses(): boolean {
    return this.player === 1;
  }

  step({ dice, choice, say }: Turn<Move | undefined>): void {
    if (choice === "hold") {
      this.banked[this.player] += this.atStake;
      say?.(`${NAMES[this.player]} holds. The score is ${this.banked.join(" to ")}.`, { tone: "title" });
      this.passTurn();
      return;
    }
    const roll = dice.roll("d6");
    this.atStake += roll;
    if (roll === 1) {
      say?.(`${NAMES[this.player]} rolls 1 and loses the turn.`, { tone: "warning" });
      this.passTurn();
    } else {
      say?.(`${NAMES[this.player]} rolls ${roll}: ${this.atStake} at stake.`);
    }
  }

  outcome(): "first" | "second" | undefined {
    if (this.banked[this.player] + this.atStake < this.target) return undefined;
    return this.player === 0 ? "first" : "second";
  }

  private passTurn(): void {
    this.player = 1 - this.player;
    this.atStake = 0;
  }
}

export default defineGame({
  name: "pig",
  about: "Roll as often as you dare, then hold to bank the turn's points. A 1 loses them, and the turn.",
  rules: { target: rule.integer(100, { min: 1, max: 200, about: "Points that win" }) },
  outcomes: ["first", "second"],
  start: (rules) => new Pig(rules.target),
  showTable: ({ banked, player, atStake, target }) => ({
    "at stake": atStake,
    banked: `you ${banked[player]}, rival ${banked[1 - player]}`,
    "to win": target,
  }),
  strategies: { "hold-at-20": (fight) => (fight.atStake < 20 ? "roll" : "hold") },
});
