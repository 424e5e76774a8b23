// A boss fight from a deckbuilder. Each turn you draw three cards and have two energy to play them with. The boss
// jabs, rests and smashes in turn, so you always know what is coming. Try `fairfight explain` on it.
import { Deck, type Dice, defineGame, type Fight, type RulesOf, rule, type Turn } from "fairfight";

const rules = {
  health: rule.integer(11, { min: 1, max: 100, about: "Damage you can take" }),
  bossHealth: rule.integer(33, { min: 1, max: 200, about: "Damage the boss can take" }),
  slash: rule.integer(5, { min: 0, max: 30, about: "What a Slash does" }),
  cleave: rule.integer(12, { min: 0, max: 50, about: "What a Cleave does" }),
  guard: rule.integer(5, { min: 0, max: 30, about: "What a Guard blocks" }),
  whet: rule.integer(3, { min: 0, max: 10, about: "What Whet adds to every later attack" }),
};
type Rules = RulesOf<typeof rules>;

const COSTS = { Slash: 1, Cleave: 2, Guard: 1, Whet: 1 };
type Card = keyof typeof COSTS;
type Play = Card | "end turn";

const BOSS_MOVES = {
  jab: { damage: 4, next: "rest" },
  rest: { damage: 0, next: "smash" },
  smash: { damage: 11, next: "jab" },
} as const;

const HAND = 3;
const ENERGY = 2;

class BossFight implements Fight {
  health: number;
  boss: number;
  intent: keyof typeof BOSS_MOVES = "jab";
  energy = ENERGY;
  block = 0;
  edge = 0;
  // A Deck has no order, so not even the best player can see the next card.
  deck = new Deck<Card>({ Slash: 4, Guard: 3, Cleave: 1, Whet: 1 });
  hand = new Deck<Card>();
  discards = new Deck<Card>();
  rules: Rules;

  constructor(rules: Rules, dice: Dice) {
    this.rules = rules;
    this.health = rules.health;
    this.boss = rules.bossHealth;
    this.drawHand(dice);
  }

  choices(): Play[] {
    const affordable = [...new Set(this.hand)].filter((card) => COSTS[card] <= this.energy);
    return [...affordable, "end turn"];
  }

  step({ dice, choice, say, tally }: Turn<Play>): void {
    if (choice === "end turn") {
      tally("turns");
      say?.(this.bossAttack(), { tone: this.threat() > 0 ? "bad" : "quiet" });
      this.endTurn(dice);
    } else {
      say?.(`You play ${choice}: ${this.effect(choice)}.`);
      this.play(choice);
    }
    if (this.boss <= 0) say?.("The boss falls.", { tone: "good" });
    if (this.health <= 0) say?.("You fall.", { tone: "bad" });
  }

  outcome(): "win" | "lose" | undefined {
    if (this.boss <= 0) return "win";
    return this.health <= 0 ? "lose" : undefined;
  }

  effect(card: Card): string {
    const { rules, edge } = this;
    if (card === "Guard") return `${rules.guard} block`;
    if (card === "Whet") return `+${rules.whet} to later attacks`;
    return `${edge + (card === "Slash" ? rules.slash : rules.cleave)} damage`;
  }

  /** What the boss's next move will do, after your block. */
  private threat(): number {
    return Math.max(0, BOSS_MOVES[this.intent].damage - this.block);
  }

  private bossAttack(): string {
    if (this.intent === "rest") return "The boss rests.";
    return this.threat() > 0
      ? `The boss's ${this.intent} does ${this.threat()}.`
      : `You block the boss's ${this.intent}.`;
  }

  private play(card: Card): void {
    this.hand.remove(card);
    this.energy -= COSTS[card];
    if (card === "Slash") this.boss -= this.rules.slash + this.edge;
    if (card === "Cleave") this.boss -= this.rules.cleave + this.edge;
    if (card === "Guard") this.block += this.rules.guard;
    // Whet works once, and leaves the game.
    if (card === "Whet") this.edge += this.rules.whet;
    else this.discards.add(card);
  }

  private endTurn(dice: Dice): void {
    this.health -= this.threat();
    this.intent = BOSS_MOVES[this.intent].next;
    this.block = 0;
    this.energy = ENERGY;
    this.discards.add(...this.hand);
    this.drawHand(dice);
  }

  private drawHand(dice: Dice): void {
    this.hand = this.deck.deal(dice, Math.min(HAND, this.deck.size));
    if (this.hand.size === HAND) return;
    [this.deck, this.discards] = [this.discards, this.deck];
    this.hand.add(...this.deck.deal(dice, HAND - this.hand.size));
  }
}

export default defineGame({
  name: "deckbuilder",
  about: "Spend each turn's two energy on your cards. The boss jabs, rests and smashes in turn.",
  rules,
  outcomes: ["win", "lose"],
  start: (rules, dice) => new BossFight(rules, dice),
  showTable: (fight) => ({
    you: `${fight.health} health, ${fight.block} block, ${fight.energy} energy`,
    boss: `${fight.boss} health, about to ${fight.intent} (${BOSS_MOVES[fight.intent].damage} damage)`,
    hand: [...fight.hand].map((card) => `${card} costs ${COSTS[card]}: ${fight.effect(card)}`).join("\n"),
    "to draw": fight.deck,
  }),
  strategies: {
    // Hits as hard as it can, and guards only against a smash.
    casual(fight) {
      const likes: Play[] = fight.intent === "smash" ? ["Guard", "Cleave", "Slash"] : ["Cleave", "Slash", "Whet"];
      return likes.find((play) => fight.choices().includes(play)) ?? "end turn";
    },
  },
});
