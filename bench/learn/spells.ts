// A card battle. Each turn a mage draws three spells and has two mana, while a golem punches, rests and slams in turn.
import { Deck, type Dice, defineGame, type Fight, type Turn } from "fairfight";

const MANA: Record<string, number> = { spark: 1, ward: 1, focus: 1, blast: 2 };
const BLOWS = [4, 0, 11];

class Battle implements Fight {
  mage = 13;
  golem = 46;
  mana = 0;
  shield = 0;
  power = 0;
  beat = 0;
  book = new Deck({ spark: 4, ward: 3, focus: 1, blast: 1 });
  hand = new Deck();
  spent = new Deck();

  constructor(dice: Dice) {
    this.beginTurn(dice);
  }

  choices(): string[] {
    return [...new Set(this.hand), "pass"].filter((choice) => choice === "pass" || MANA[choice] <= this.mana);
  }

  step({ dice, choice }: Turn<string>): void {
    if (choice === "pass") {
      this.mage -= Math.max(0, BLOWS[this.beat] - this.shield);
      this.beat = (this.beat + 1) % BLOWS.length;
      this.beginTurn(dice);
      return;
    }
    this.hand.remove(choice);
    this.mana -= MANA[choice];
    if (choice === "focus") this.power += 2;
    else this.spent.add(choice);
    if (choice === "ward") this.shield += 4;
    if (choice === "spark") this.golem -= 4 + this.power;
    if (choice === "blast") this.golem -= 10 + this.power;
  }

  outcome(): "win" | "lose" | undefined {
    return this.golem <= 0 ? "win" : this.mage <= 0 ? "lose" : undefined;
  }

  private beginTurn(dice: Dice): void {
    this.mana = 2;
    this.shield = 0;
    this.spent.add(...this.hand);
    this.hand = new Deck();
    while (this.hand.size < 3) {
      if (this.book.size === 0) [this.book, this.spent] = [this.spent, this.book];
      this.hand.add(this.book.draw(dice));
    }
  }
}

export default defineGame({ name: "spells", outcomes: ["win", "lose"], start: (_rules, dice) => new Battle(dice) });
