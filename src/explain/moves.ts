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
}

const MOST_CHOICES = 16;
const MOST_MIXES = 12;
/** Mixes are given in steps of this many percent. */
const GRAIN = 5;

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
  return [...choices.map(taking), ...(hasNumbers ? numberMoves(weights, fields) : []), ...mixes(weights)];
}

function taking(choice: Choice): Move {
  return {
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

/** The mixes that good play uses most, and its mean mix for each set of options. */
function mixes(weights: ReadonlyMap<Position, number>): Move[] {
  const uses = new Map<string, number>();
  const use = (options: readonly Choice[], amounts: readonly number[], weight: number): void => {
    const sum = amounts.reduce((a, b) => a + b, 0);
    const percents = amounts.map((amount) => GRAIN * Math.round((100 * amount) / sum / GRAIN));
    percents[percents.indexOf(Math.max(...percents))] += 100 - percents.reduce((a, b) => a + b, 0);
    const parts = options.map((choice, option) => [choice, percents[option]] as const).filter(([, part]) => part > 0);
    if (parts.length > 1) uses.set(JSON.stringify(parts), (uses.get(JSON.stringify(parts)) ?? 0) + weight);
  };
  const sums = new Map<string, number[]>();
  for (const [{ options, shares, needsMixing }, weight] of weights) {
    if (!needsMixing) continue;
    use(options, shares, weight);
    const before = sums.get(JSON.stringify(options));
    sums.set(
      JSON.stringify(options),
      shares.map((share, option) => weight * share + (before?.[option] ?? 0)),
    );
  }
  for (const [options, amounts] of sums)
    use(
      JSON.parse(options),
      amounts,
      amounts.reduce((a, b) => a + b, 0),
    );
  return commonest(uses, MOST_MIXES).map((parts) => mixing(new Map(JSON.parse(parts))));
}

function mixing(percents: ReadonlyMap<Choice, number>): Move {
  const choices = [...percents.keys()];
  const list = `[${choices.map(literal).join(", ")}]`;
  return {
    text: `a mix of ${[...percents].map(([choice, percent]) => `${choice} (${percent}%)`).join(", ")}`,
    code: {
      isOpen: `${list}.every((choice) => choices.includes(choice))`,
      choice: `dice.pick(${list}, [${[...percents.values()].join(", ")}])`,
    },
    sharesAt: ({ options }) =>
      choices.every((choice) => options.includes(choice))
        ? options.map((choice) => (percents.get(choice) ?? 0) / 100)
        : undefined,
  };
}

function only(options: readonly Choice[], choice: Choice): number[] | undefined {
  return options.includes(choice) ? options.map((option) => Number(option === choice)) : undefined;
}

function commonest<Key>(amounts: ReadonlyMap<Key, number>, count: number): Key[] {
  return [...amounts]
    .sort(([, a], [, b]) => b - a)
    .slice(0, count)
    .map(([key]) => key);
}
