// A game of bluff, in which each seat sees only its own card. Try: fairfight play pretender.ts --hints
// Draw a card in secret. Work for 1 coin, or claim to be the Duke and collect the tax. The other house may doubt you.
import { defineGame, type Fight, rule, type Turn } from "fairfight";

type House = "york" | "lancaster";
type Card = "Duke" | "Peasant";
type Move = "work" | "claim" | "bow" | "doubt";

interface Stakes {
  crown: number;
  peasants: number;
  tax: number;
  reward: number;
}

class Pretender implements Fight {
  coins = { york: 0, lancaster: 0 };
  /** The house whose turn it is, and its card once it has drawn. */
  holder: House = "york";
  card: Card | undefined = undefined;
  hasClaimed = false;

  constructor(readonly stakes: Stakes) {}

  toMove(): House {
    return this.hasClaimed ? this.other() : this.holder;
  }

  /** All that a seat can see. It remembers the rest for itself. */
  view(seat: House): object {
    return { coins: this.coins, card: this.card && (seat === this.holder ? this.card : "face down") };
  }

  choices(): Move[] {
    if (this.card === undefined) return [];
    return this.hasClaimed ? ["bow", "doubt"] : ["work", "claim"];
  }

  // Everyone hears `say`, so it names a card only when the card is shown.
  step({ dice, choice, say }: Turn<Move | undefined>): void {
    const { holder, stakes } = this;
    if (choice === undefined) {
      this.card = dice.chance(1 / (1 + stakes.peasants)) ? "Duke" : "Peasant";
      say?.(`The house of ${holder} draws a card.`, { tone: "quiet" });
    } else if (choice === "claim") {
      this.hasClaimed = true;
      say?.(`"I am the Duke," says ${holder}.`);
    } else if (choice === "work") {
      say?.(`The house of ${holder} works for 1 coin.`);
      this.endTurn(holder, 1);
    } else if (choice === "bow") {
      say?.(`The house of ${this.other()} bows, and ${holder} collects ${stakes.tax}.`);
      this.endTurn(holder, stakes.tax);
    } else if (this.card === "Duke") {
      say?.(`"Prove it!" It is the Duke, and ${holder} collects ${stakes.tax + stakes.reward}.`, { tone: "warning" });
      this.endTurn(holder, stakes.tax + stakes.reward);
    } else {
      say?.(`"Prove it!" It is a Peasant, and ${this.other()} is paid ${stakes.reward}.`, { tone: "warning" });
      this.endTurn(this.other(), stakes.reward);
    }
  }

  outcome(): House | undefined {
    const { coins, stakes } = this;
    return coins.york >= stakes.crown ? "york" : coins.lancaster >= stakes.crown ? "lancaster" : undefined;
  }

  private other(): House {
    return this.holder === "york" ? "lancaster" : "york";
  }

  private endTurn(paid: House, coins: number): void {
    this.coins[paid] += coins;
    this.holder = this.other();
    this.card = undefined;
    this.hasClaimed = false;
  }
}

export default defineGame({
  name: "pretender",
  about:
    "Two houses race for the crown. Work for 1 coin, or claim to be the Duke and collect 3, unless you are caught.",
  rules: {
    crown: rule.integer(5, { min: 1, max: 30, about: "Coins that win" }),
    peasants: rule.integer(2, { min: 1, max: 9, about: "Peasants in the pack, beside the one Duke" }),
    tax: rule.integer(3, { min: 1, max: 9, about: "What a claim collects" }),
    reward: rule.integer(2, { min: 1, max: 9, about: "What a doubt pays to the house that was right" }),
  },
  outcomes: ["york", "lancaster"],
  start: ({ crown, peasants, tax, reward }) => new Pretender({ crown, peasants, tax, reward }),
  strategies: { honest: (fight) => (fight.hasClaimed ? "bow" : fight.card === "Duke" ? "claim" : "work") },
});
