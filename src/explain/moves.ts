// What a plain rule can tell the player to do.
import type { Choice } from "../game/fight.js";
import { type Field, literal } from "./fields.js";
import type { Position } from "./positions.js";

export interface Move {
  /** "drink", "the highest number". */
  readonly text: string;
  /** Expressions over `fight`, `dice` and `choices`: whether it can be made, and the choice that it gives. */
  readonly code: { readonly isOpen: string; readonly choice: string };
  /** By option, the chance that it takes each. Nothing, where it can't be made. */
  sharesAt(position: Position): number[] | undefined;
  /** If it is just one choice. */
  readonly choice?: Choice;
  /** If it is a mix: the percent of each choice. */
  readonly mix?: ReadonlyMap<Choice, number>;
}

const MOST_CHOICES = 16;

const NUMBERS = 'choices.filter((choice) => typeof choice === "number")';
const HAS_NUMBERS = 'choices.some((choice) => typeof choice === "number")';

/** The moves worth trying at these positions, each of which has its weight. */
export function movesFor(weights: ReadonlyMap<Position, number>, fields: ReadonlyMap<Field, number>): Move[] {
  const uses = new Map<Choice, number>();
  for (const [{ options, shares }, weight] of weights) {
    options.forEach((choice, option) => void uses.set(choice, (uses.get(choice) ?? 0) + weight * shares[option]));
  }
  const choices = commonest(uses, MOST_CHOICES);
  const hasNumbers = choices.filter((choice) => typeof choice === "number").length > 2;
  return [...choices.map(taking), ...(hasNumbers ? numberMoves(weights, fields) : [])];
}

/** By option, the chance that the first of these moves that can be made takes it. Failing all, the game's first. */
export function firstOpen(moves: readonly Move[], position: Position): number[] {
  const made = moves.find((move) => move.sharesAt(position));
  return made?.sharesAt(position) ?? position.options.map((_, option) => Number(option === position.first));
}

export function taking(choice: Choice): Move {
  return {
    choice,
    text: String(choice),
    code: { isOpen: `choices.includes(${literal(choice)})`, choice: literal(choice) },
    sharesAt: ({ options }) => only(options, choice),
  };
}

/** The highest, the lowest, and the nearest to each of the two fields that good play follows most closely. */
function numberMoves(weights: ReadonlyMap<Position, number>, fields: ReadonlyMap<Field, number>): Move[] {
  const among = (text: string, choice: string, pick: (numbers: number[], at: Position) => number): Move => ({
    text,
    code: { isOpen: HAS_NUMBERS, choice },
    sharesAt(position) {
      const numbers = position.options.filter((option) => typeof option === "number");
      return numbers.length === 0 ? undefined : only(position.options, pick(numbers, position));
    },
  });
  const merits = new Map<Move, number>();
  for (const [{ name, code }, field] of fields) {
    if (![...weights.keys()].every(({ values }) => typeof values[field] === "number")) continue;
    const nearest = `${NUMBERS}.sort((a, b) => Math.abs(a - ${code}) - Math.abs(b - ${code}) || a - b)[0]`;
    const move = among(`the number nearest to ${name}`, nearest, (numbers, { values }) => {
      const away = (number: number): number => Math.abs(number - (values[field] as number));
      return numbers.reduce((a, b) => (away(b) < away(a) ? b : a));
    });
    let merit = 0;
    for (const [position, weight] of weights) {
      merit -= weight * (position.losses[move.sharesAt(position)?.indexOf(1) ?? -1] ?? 0);
    }
    merits.set(move, merit);
  }
  return [
    among("the highest number", `Math.max(...${NUMBERS})`, (numbers) => numbers[numbers.length - 1]),
    among("the lowest number", `Math.min(...${NUMBERS})`, (numbers) => numbers[0]),
    ...commonest(merits, 2),
  ];
}

function only(options: readonly Choice[], choice: Choice): number[] | undefined {
  return options.includes(choice) ? options.map((option) => Number(option === choice)) : undefined;
}

export function commonest<Key>(amounts: ReadonlyMap<Key, number>, count: number): Key[] {
  return [...amounts]
    .sort(([, a], [, b]) => b - a)
    .slice(0, count)
    .map(([key]) => key);
}
