// `best` and `learned` read every field. If one holds shuffled cards, they know the next, and play as a cheat would.
import { FairfightError, quote } from "../../base/error.js";
import { SIDES, type Side } from "../../game/decision.js";
import type { Game } from "../../game/define-game.js";
import type { Choice } from "../../game/fight.js";
import { RANDOM, strategyOf } from "../../game/players.js";
import type { Table } from "../trial.js";
import { dealOf, endsDealtFrom, liesStill } from "./dealing.js";
import { type Card, movesOf, type Pile, surveyPiles } from "./piles.js";
import { isShuffled } from "./shuffling.js";
import { isTurnOrder } from "./turn-order.js";

/** A glance finds no pile in most games. Only one that has a suspect is given a long look. */
const GLANCE = { work: 10_000, games: 8 };
const LONG_LOOK = { work: 150_000, games: 60, spies: true };

export class PeekingCheck {
  /** It has looked, and found nothing. */
  isAtEase = false;
  /** The suspects that a long look has cleared. A study's next point most likely has the same. */
  private readonly cleared = new Set<string>();

  /** Rejects a side that would see what the dice have shuffled, unless the game says that it may. */
  check({ game, rules, players }: Table): void {
    const isBuiltIn = (name: string): boolean => name !== RANDOM && !Object.hasOwn(game.strategies, name);
    const sides = SIDES.filter((side) => isBuiltIn(strategyOf(players, side)));
    if (sides.length === 0) return;
    const table = { game, rules, players: { ...players, strategy: RANDOM, rival: RANDOM } };
    const suspects = surveyPiles(table, sides, GLANCE)
      .filter((pile) => !isFaceUp(game, pile) && (liesStill(pile) || endsDealtFrom(pile, 1)))
      .map(({ path, layouts }) => `${sides} ${path} ${Math.max(...layouts.map(({ cards }) => cards.length))}`);
    const pile = suspects.every((suspect) => this.cleared.has(suspect)) ? undefined : findPile(table, sides);
    this.isAtEase = pile === undefined;
    if (pile !== undefined) throw peeking(game, pile);
    for (const suspect of suspects) this.cleared.add(suspect);
  }
}

function findPile(table: Table, sides: readonly Side[]): Pile | undefined {
  return surveyPiles(table, sides, LONG_LOOK).find((pile) => {
    const use = !isFaceUp(table.game, pile) && dealOf(pile);
    return use && !isNamed(pile) && !isTurnOrder(pile, use) && isShuffled(table, pile);
  });
}

function isFaceUp({ faceUp = [] }: Game, { path }: Pile): boolean {
  return faceUp.some((field) => `.${namesIn(path).join(".")}.`.includes(`.${namesIn(field).join(".")}.`));
}

function namesIn(path: string): string[] {
  return path.replace(/\[.*?\]/g, "").split(".");
}

/** Whether the choices list the cards as they lie, which shows them to whoever chooses. */
function isNamed(pile: Pile): boolean {
  const verdicts = movesOf(pile).flatMap(({ before, player, rival }) => {
    const naming = [...player, ...rival].filter((option) => before.some((card) => names(option, card)));
    if (naming.length === before.length && naming.every((option, place) => names(option, before[place])))
      return before.length > 1 || [];
    const places = [...new Set(naming.map((option) => before.findIndex((card) => names(option, card))))];
    return places.length > 1 ? places.every((place, index) => index === 0 || place > places[index - 1]) : [];
  });
  return verdicts.length > 0 && verdicts.filter(Boolean).length >= 0.9 * verdicts.length;
}

function names(option: Choice, { label }: Card): boolean {
  const spaced = (text: string): string => ` ${text.toLowerCase().replace(/[\s:,;()#_-]+/g, " ")} `;
  return spaced(String(option)).includes(spaced(label));
}

function peeking({ start, definedAt }: Game, { path }: Pile): FairfightError {
  const lines = [
    `The field ${path} holds cards that the dice have shuffled, so best, learned and hints would know what comes next.`,
    "Keep them in a Deck, which has no order: new Deck(cards), and deck.draw(dice) for each card.",
    `If the players may see that order, say so in defineGame, with faceUp: [${quote(namesIn(path).at(-1))}].`,
    "The strategy random, and the game's own, can be played as it is.",
  ];
  return new FairfightError(lines.join("\n"), { trace: { source: String(start), stack: definedAt } });
}
