// Liar's dice with one hidden die each and no wild face. Each bid must beat the last, until one is doubted.
import { type Dice, defineGame, type Fight, type Turn } from "fairfight";

type Bidder = "first" | "second";

const FACES = 6;
const DOUBT = 0;

class LiarsDice implements Fight {
  readonly cups: Record<Bidder, number>;
  /** 1 to 6 claim one die of that face, and 7 to 12 claim two. */
  bid = 0;
  bidder: Bidder = "second";
  isDoubted = false;

  constructor(dice: Dice) {
    this.cups = { first: dice.between(1, FACES), second: dice.between(1, FACES) };
  }

  toMove(): Bidder {
    return this.bidder === "first" ? "second" : "first";
  }

  view(seat: Bidder): object {
    return { die: this.cups[seat], bid: this.bid };
  }

  choices(): number[] {
    const higher = Array.from({ length: 2 * FACES - this.bid }, (_, step) => this.bid + step + 1);
    return this.bid === 0 ? higher : [...higher, DOUBT];
  }

  step({ choice }: Turn<number>): void {
    if (choice === DOUBT) this.isDoubted = true;
    else [this.bid, this.bidder] = [choice, this.toMove()];
  }

  outcome(): Bidder | undefined {
    if (!this.isDoubted) return undefined;
    const showing = Object.values(this.cups).filter((face) => face % FACES === this.bid % FACES).length;
    return showing >= Math.ceil(this.bid / FACES) ? this.bidder : this.toMove();
  }
}

export default defineGame({
  name: "liars-dice",
  outcomes: ["first", "second"],
  start: (_, dice) => new LiarsDice(dice),
});
