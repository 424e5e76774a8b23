// `best` and `learned` read every field. If one holds shuffled cards, they know the next, and play as a cheat would.
import { FairfightError, quote } from "../../base/error.js";
import { SIDES, type Side } from "../../game/decision.js";
import type { Game } from "../../game/define-game.js";
import type { Choice } from "../../game/fight.js";
import { RANDOM, strategyOf } from "../../game/players.js";
import type { Table } from "../trial.js";
import { isDealtFromEnd, liesStill, readingOf } from "./dealing.js";
import { type Card, type Pile, type Survey, surveyPiles, wordsOf } from "./piles.js";
import { isShuffled, isWholePack } from "./shuffling.js";

/** A glance finds no pile in most games. Only one that has a suspect is given a long look. */
const GLANCE = { work: 10_000, games: 8 };
const LONG_LOOK = { work: 150_000, games: 60 };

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
    const suspects = surveyPiles(table, sides, GLANCE.work, GLANCE.games)
      .piles.filter((pile) => isSuspect(game, pile, 1))
      .map(({ path, layouts }) => `${sides} ${path} ${Math.max(...layouts.map(({ cards }) => cards.length))}`);
    const pile = suspects.every((suspect) => this.cleared.has(suspect)) ? undefined : findPile(table, sides);
    this.isAtEase = pile === undefined;
    if (pile !== undefined) throw peeking(game, pile);
    for (const suspect of suspects) this.cleared.add(suspect);
  }
}

function findPile(table: Table, sides: readonly Side[]): Pile | undefined {
  const survey = surveyPiles(table, sides, LONG_LOOK.work, LONG_LOOK.games);
  const suspects = survey.piles.filter(
    (pile) => isSuspect(table.game, pile) && !isNamed(pile) && !isTurnOrder(pile, survey),
  );
  return suspects.find((pile) => isShuffled(table, pile) && isDealt(table, pile, survey));
}

function isSuspect(game: Game, pile: Pile, leastMoves?: number): boolean {
  return !isFaceUp(game, pile) && varies(pile) && (isDealtFromEnd(pile, leastMoves) || liesStill(pile));
}

function isFaceUp({ faceUp = [] }: Game, { path }: Pile): boolean {
  const plain = (text: string): string => `.${text.replace(/\[.*?\]/g, "")}.`;
  return faceUp.some((field) => plain(path).includes(plain(field)));
}

function varies({ layouts }: Pile): boolean {
  return new Set(layouts.map(({ cards }) => String(cards.map(({ text }) => text)))).size > 1;
}

/** Picking by place from a few of the cards is playing from a hand. From all of them, it is turning one over. */
function isDealt(table: Table, pile: Pile, { trials }: Survey): boolean {
  if (isDealtFromEnd(pile)) return true;
  const reading = readingOf(table, pile, trials);
  return reading === "dealt" || (reading === "picked" && isWholePack(pile.layouts));
}

/** Whether the choices list the cards as they lie, which shows them to whoever chooses. */
function isNamed({ moves }: Pile): boolean {
  const verdicts = moves.flatMap(({ before, options }) => {
    const naming = options.filter((option) => before.some((card) => names(option, card)));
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

/** Each of its cards stands for a different fighter, by name or by number. */
function isTurnOrder({ path, layouts }: Pile, { fighters }: Survey): boolean {
  if (wordsOf(path).some((word) => ["initiative", "turn", "turns"].includes(word))) return true;
  if (layouts.some(({ cards }) => new Set(cards.map(({ text }) => text)).size < cards.length)) return false;
  const labels = [...new Set(layouts.flatMap(({ cards }) => cards.map(({ label }) => label)))];
  const lists = [...fighters].filter(
    (fighter) => fighter.startsWith(`#${labels.length} `) && !fighter.endsWith(` ${path}`),
  );
  const isNumbering = labels.every((_, number) => labels.includes(String(number)));
  const named = labels.filter((label) => wordsOf(label).some((word) => word.length > 1 && fighters.has(word)));
  return isNumbering ? lists.length > 0 : 2 * named.length >= labels.length;
}

function peeking({ start, definedAt }: Game, { path }: Pile): FairfightError {
  const field = path
    .replace(/\[.*?\]/g, "")
    .split(".")
    .at(-1);
  const lines = [
    `The field ${path} holds cards that the dice have shuffled, so best, learned and hints would know what comes next.`,
    "Keep them in a Deck, which has no order: new Deck(cards), and deck.draw(dice) for each card.",
    `If the players may see that order, say so in defineGame, with faceUp: [${quote(field)}].`,
    "The strategy random, and the game's own, can be played as it is.",
  ];
  return new FairfightError(lines.join("\n"), { trace: { source: String(start), stack: definedAt } });
}
