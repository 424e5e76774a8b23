// A deckbuilder's fight as a first draft, which is too large to solve: its odds are those of the learned player.
import { Deck, type Dice, defineGame, type Fight, rule, type Turn } from "fairfight";

const CARDS: Record<string, { cost: number; damage?: number; armor?: number; draws?: number; stuns?: number }> = {
  jab: { cost: 1, damage: 6 },
  parry: { cost: 1, armor: 5 },
  smash: { cost: 2, damage: 8, stuns: 2 },
  feint: { cost: 1, damage: 9, draws: 1 },
  dodge: { cost: 1, armor: 8, draws: 1 },
};

class Gauntlet implements Fight {
  pile = new Deck({ jab: 5, parry: 4, smash: 1, feint: 1, dodge: 1 });
  hand = new Deck();
  spent = new Deck();
  energy = 0;
  armor = 0;
  stunned = 0;
  round = 0;
  isDealt = false;

  constructor(
    public health: number,
    public ogre: number,
  ) {}

  choices(): string[] {
    if (!this.isDealt) return [];
    return [...Object.keys(CARDS).filter((card) => this.hand.count(card) && CARDS[card].cost <= this.energy), "rest"];
  }

  step({ dice, choice }: Turn): void {
    if (!this.isDealt) {
      [this.isDealt, this.energy] = [true, 3];
      this.draw(dice, 5);
    } else if (choice === "rest") this.endRound();
    else {
      const { cost, damage = 0, armor = 0, draws = 0, stuns = 0 } = CARDS[this.hand.remove(choice as string)];
      this.energy -= cost;
      this.ogre = Math.max(0, this.ogre - Math.floor(damage * (this.stunned > 0 ? 1.5 : 1)));
      this.armor += armor;
      this.stunned += stuns;
      this.draw(dice, draws);
      this.spent.add(choice as string);
    }
  }

  outcome(): "win" | "lose" | undefined {
    return this.ogre === 0 ? "win" : this.health <= 0 ? "lose" : undefined;
  }

  private endRound(): void {
    const blow = [14, 10, 0][this.round % 3] + this.round;
    this.health -= Math.max(0, blow - this.armor);
    this.spent.add(...this.hand);
    this.hand = new Deck();
    this.stunned = Math.max(0, this.stunned - 1);
    this.energy = this.armor = 0;
    this.isDealt = false;
    this.round++;
  }

  private draw(dice: Dice, count: number): void {
    const fromPile = Math.min(count, this.pile.size);
    this.hand.add(...this.pile.deal(dice, fromPile));
    if (fromPile === count || this.spent.size === 0) return;
    [this.pile, this.spent] = [this.spent, new Deck()];
    this.draw(dice, count - fromPile);
  }
}

export default defineGame({
  name: "gauntlet",
  rules: { health: rule.integer(30), ogre: rule.integer(110) },
  outcomes: ["win", "lose"],
  start: ({ health, ogre }) => new Gauntlet(health, ogre),
});
