import { FairfightError, grouped, quote } from "../base/error.js";
import { DECK } from "../state/kinds.js";
import { areEqualCards, areOneBranch, compareCards } from "../state/order.js";
import type { Dice } from "./dice.js";
import { hypergeometric } from "./distribution.js";
import { SeededDice } from "./seeded-dice.js";

/** A list of cards, or how many there are of each. */
export type Cards<Card> = Iterable<Card> | ReadonlyMap<Card, number> | Readonly<Record<string, number>>;

/** What dice that are enumerated may have, so that equal objects can be one branch. */
export interface LikeCards {
  /** False if the game might tell this card from its equals. */
  mayStandIn(card: object): boolean;
  /** Which of so many equal cards to take. */
  choose(count: number): number;
}

/** The cards that make one branch. */
interface Kind<Card> {
  readonly cards: Card[];
  count: number;
}

/**
 * A deck, a hand or a bag, as in `new Deck({ ace: 4, king: 4 })`. It has no order, so it needs no shuffling.
 *
 * The dice choose a card only when it is drawn, so nobody can see what comes next. Objects of one class with equal
 * fields are equal cards.
 */
export class Deck<Card = string> implements Iterable<Card> {
  // Sorted, with no count of zero, so that equal contents are one state. Equal objects are listed side by side and
  // never merged, because the game may change one of them.
  private cards: Card[] = [];
  private counts: number[] = [];

  constructor(counts: ReadonlyMap<Card, number>);
  constructor(cards?: Cards<Card>);
  constructor(cards: Cards<Card> = []) {
    if (typeof cards !== "object" || cards === null) {
      throw new FairfightError(`A Deck is made from a list, or from counts like { ace: 4 }, not ${quote(cards)}.`);
    }
    if (cards instanceof Map) for (const [card, count] of cards) this.put(card, count);
    else if (Symbol.iterator in cards) for (const card of [...cards]) this.put(card as Card, 1);
    else for (const [name, count] of Object.entries<number>(cards)) this.put(cardNamed(name) as Card, count);
  }

  [DECK](): void {}

  /** How many cards there are. */
  get size(): number {
    const { counts } = this;
    let size = 0;
    for (let at = 0; at < counts.length; at++) size += counts[at];
    return size;
  }

  /** Left undefined, this would make `if (!deck.length)` quietly true. */
  get length(): never {
    throw new FairfightError("A Deck is not a list. Use deck.size for its number of cards, or [...deck] for a list.");
  }

  /** How many cards are equal to this one. */
  count(card: Card): number {
    let count = 0;
    for (let at = 0; at < this.cards.length; at++) if (areEqualCards(this.cards[at], card)) count += this.counts[at];
    return count;
  }

  /** Puts in these cards. To put in another deck, write `add(...discards)`. */
  add(...cards: Card[]): void {
    for (let at = 0; at < cards.length; at++) this.put(cards[at], 1);
  }

  /** Takes out this card, or an equal one, and gives it. */
  remove(card: Card): Card {
    const at = placeOf(card, this.cards);
    return this.removeAt(at < 0 ? this.placeOfEqual(card) : at);
  }

  /** Takes out one card at random, and gives it. */
  draw(dice: Dice): Card;
  /** Takes out `count` cards, and lists them in the order drawn. If that doesn't matter, `deal` solves faster. */
  draw(dice: Dice, count: number): Card[];
  draw(dice: Dice, count?: number): Card | Card[] {
    this.checkDraw(dice, count ?? 1, "draw");
    if (count === undefined) return this.drawOne(dice);
    const drawn: Card[] = [];
    while (drawn.length < count) drawn.push(this.drawOne(dice));
    return drawn;
  }

  /**
   * Takes out `count` cards at random, and gives them as a new Deck.
   *
   * Each hand is one branch, whatever order its cards came in.
   */
  deal(dice: Dice, count: number): Deck<Card> {
    this.checkDraw(dice, count, "deal");
    if (dice instanceof SeededDice) return new Deck(this.draw(dice, count));
    const hand = new Deck<Card>();
    const likes = this.likesFor(dice);
    let [wanted, left] = [count, this.size];
    for (const kind of this.kinds(likes)) {
      if (wanted === 0) break;
      const { values, chances } = hypergeometric(wanted, kind.count, left);
      const copies = values.length === 1 ? values[0] : dice.pick(values, chances);
      for (let copy = 0; copy < copies; copy++) hand.add(this.take(kind, likes));
      wanted -= copies;
      left -= kind.count;
    }
    return hand;
  }

  /** Every card, in sorted order. The deck may be changed along the way. */
  [Symbol.iterator](): IterableIterator<Card> {
    return new CardIterator(this.cards, this.counts);
  }

  toString(): string {
    return [...this].join(", ");
  }

  toJSON(): Card[] {
    return [...this];
  }

  private put(card: Card, count: number): void {
    if (card === undefined || Number.isNaN(card) || card instanceof Deck) throw badCard(card);
    if (!(Number.isSafeInteger(count) && count >= 0)) throw badCount(card, count);
    if (count === 0) return;
    this.ownLists();
    const { cards, counts } = this;
    let at = placeOf(card, cards);
    if (at >= 0) count += counts[at];
    else {
      for (at = cards.length; at > 0 && compareCards(cards[at - 1], card) > 0; at--) {
        cards[at] = cards[at - 1];
        counts[at] = counts[at - 1];
      }
      cards[at] = card;
    }
    counts[at] = count;
  }

  private placeOfEqual(card: Card): number {
    const at = this.cards.findIndex((held) => areEqualCards(held, card));
    if (at < 0) throw new FairfightError(`Can't remove ${quote(card)}: the deck holds no such card.`);
    return at;
  }

  private removeAt(at: number): Card {
    this.ownLists();
    const { cards, counts } = this;
    const card = cards[at];
    if (--counts[at] === 0) {
      closeGap(cards, at);
      closeGap(counts, at);
    }
    return card;
  }

  private drawOne(dice: Dice & { placeByCount?(counts: readonly number[]): number }): Card {
    const likes = this.likesFor(dice);
    if (likes !== undefined) return this.drawByKind(dice, likes);
    return dice.placeByCount
      ? this.removeAt(dice.placeByCount(this.counts))
      : this.remove(dice.pick(this.cards, this.counts));
  }

  private drawByKind(dice: Dice, likes: LikeCards): Card {
    const kinds = this.kinds(likes);
    const counts = kinds.map(({ count }) => count);
    return this.take(dice.pick(kinds, counts), likes);
  }

  /** Cards are sorted by type first, so the two ends tell whether any may be an object. */
  private likesFor(dice: Dice & { likeCards?: LikeCards }): LikeCards | undefined {
    const type = typeof this.cards[0];
    return type === "object" || type !== typeof this.cards[this.cards.length - 1] ? dice.likeCards : undefined;
  }

  private kinds(likes: LikeCards | undefined): Kind<Card>[] {
    const { cards, counts } = this;
    const kinds: Kind<Card>[] = [];
    const isLoose = (at: number): boolean => counts[at] === 1 && Boolean(likes?.mayStandIn(cards[at] as object));
    for (let at = 0; at < cards.length; at++) {
      const joins = at > 0 && isLoose(at - 1) && isLoose(at) && areOneBranch(cards[at - 1], cards[at]);
      if (!joins) kinds.push({ cards: [], count: 0 });
      kinds[kinds.length - 1].cards.push(cards[at]);
      kinds[kinds.length - 1].count += counts[at];
    }
    return kinds;
  }

  private take({ cards }: Kind<Card>, likes: LikeCards | undefined): Card {
    return this.remove(likes && cards.length > 1 ? cards.splice(likes.choose(cards.length), 1)[0] : cards[0]);
  }

  private checkDraw(dice: Dice, count: number, method: string): void {
    const isCount = Number.isInteger(count) && count >= 0;
    if (!(typeof dice?.pick === "function" && isCount && (count <= this.cards.length || count <= this.size)))
      throw badDraw(dice, count, method, this.size);
  }

  /** Comes before any change, as an iterator may be reading the lists. */
  private ownLists(): void {
    if (openIterators === 0) return;
    this.cards = this.cards.slice();
    this.counts = this.counts.slice();
  }
}

/** Of all decks. One that is never finished costs only some needless copying. */
let openIterators = 0;

/** Reads a deck's own lists, which makes a `for…of` about twice as quick as copying the cards out does. */
class CardIterator<Card> implements IterableIterator<Card> {
  private at = 0;
  private copies = 0;
  /** Where it ends, or -1 once it is closed. A number is quicker to test than a boolean. */
  private end: number;

  constructor(
    private readonly cards: readonly Card[],
    private readonly counts: readonly number[],
  ) {
    this.end = cards.length;
    openIterators++;
  }

  /** Marks it as something that can't be saved and restored, like any iterator. */
  get [Symbol.toStringTag](): string {
    return "Deck Iterator";
  }

  [Symbol.iterator](): this {
    return this;
  }

  next(): IteratorResult<Card> {
    const done = this.at >= this.end;
    const value = done ? undefined : this.cards[this.at];
    if (done) this.close();
    else if (++this.copies === this.counts[this.at]) {
      this.at++;
      this.copies = 0;
    }
    return { value, done } as IteratorResult<Card>;
  }

  return(): IteratorResult<Card> {
    this.close();
    return { value: undefined, done: true };
  }

  private close(): void {
    if (this.end >= 0) openIterators--;
    this.end = -1;
  }
}

function badDraw(dice: Dice, count: number, method: string, size: number): FairfightError {
  if (typeof dice?.pick !== "function") {
    return new FairfightError(`deck.${method} takes the dice first, as in deck.${method}(dice, 2).`);
  }
  if (!(Number.isInteger(count) && count >= 0)) {
    return new FairfightError(`deck.${method} needs a whole number of cards, 0 or more, not ${quote(count)}.`);
  }
  const fault = size === 0 ? "from an empty deck" : `${grouped(count)} cards from a deck of ${grouped(size)}`;
  return new FairfightError(`Can't ${method} ${fault}. Check its size first, and refill it or end the fight.`);
}

/** An object's keys are always text, but whoever writes `{ 10: 16 }` means the number. */
function cardNamed(name: string): string | number {
  return String(Number(name)) === name && Number.isFinite(Number(name)) ? Number(name) : name;
}

function badCard(card: unknown): FairfightError {
  if (card instanceof Deck) return new FairfightError("A Deck can't be a card. To add its cards, write add(...deck).");
  return new FairfightError(`A card can't be ${card}.`);
}

function badCount(card: unknown, count: number): FairfightError {
  return new FairfightError(`A Deck needs a whole number of ${quote(card)}, 0 or more, not ${quote(count)}.`);
}

/** A deck has few kinds of card, so this beats the call to `indexOf`. */
function placeOf<Card>(card: Card, cards: readonly Card[]): number {
  let at = cards.length - 1;
  while (at >= 0 && cards[at] !== card) at--;
  return at;
}

/** Several times quicker than `splice`, which makes a list of what it removes. */
function closeGap(list: unknown[], gap: number): void {
  for (let at = gap + 1; at < list.length; at++) list[at - 1] = list[at];
  list.pop();
}
