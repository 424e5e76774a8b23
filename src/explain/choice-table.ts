import { FairfightError, grouped } from "../base/error.js";
import { LIMITS } from "../base/limits.js";
import type { Choice } from "../game/fight.js";
import { type Field, literal, type Value } from "./fields.js";
import { blended, type Fitting, type Weights, weightsOf } from "./fitting.js";
import { mixesFor } from "./mixes.js";
import { commonest, firstOpen, type Move, taking } from "./moves.js";
import { strategyCode } from "./plain-rules.js";
import { type Position, total, type Visits } from "./positions.js";
import { type Regret, RuleSearch } from "./rule-search.js";

/** Good play by one field or two, like a blackjack chart. */
export interface ChoiceTable {
  fields: string[];
  /** The values of the first field, and of the second, if there is one. */
  rows: Value[];
  columns: Value[];
  /** By row and column; one in a row where there is one field. `null`: no game came to a decision there. */
  cells: (Cell | null)[][];
  /** Following it, as a function expression that works as one of the game's `strategies`. */
  code: string;
}

export interface Cell {
  /** The choice that gives away least there, with each position weighed by what is at stake. */
  choice: Choice;
  /** Where others would punish a habit: the percent of each choice to roll for. `choice` then has the most. */
  mix?: [choice: Choice, percent: number][];
  /** If that one isn't always open: the next best, in order. */
  otherwise?: Choice[];
  /** How often good play does as the cell says. Under 1, other fields matter too, choices tie, or good play mixes. */
  share: number;
}

/** Positions that only a stray game meets fill the empty cells, and have next to no say in the others. */
const STRAY_WEIGHT = 1e-3;
/** In one cell, the choices that good play takes most. */
const MOST_CHOICES = 16;

/** `by` gives the place of each field in a position's values. `good` and `stray` are the visits of such players. */
export function choiceTable(
  fitting: Fitting,
  [good, ...stray]: readonly Visits[],
  by: ReadonlyMap<Field, number>,
  hasView: boolean,
): ChoiceTable {
  const labelsOf = ({ values }: Position): Value[] => [...by.values()].map((place) => values[place] ?? null);
  const keyOf = (position: Position): string => JSON.stringify(labelsOf(position));
  const start = stray.map(weightsOf).reduce((all, more) => blended(all, more, STRAY_WEIGHT), fitting.weights);
  const axesOf = (positions: Position[]): Value[][] =>
    [...by.keys()].map(({ name }, axis) => {
      const labels = [...new Set(positions.map((position) => labelsOf(position)[axis]))];
      if (labels.length <= LIMITS.tableValues) return labels.sort(compareValues);
      const count = `${grouped(labels.length)} values, and a table can show ${LIMITS.tableValues}`;
      throw new FairfightError(`${name} has ${count}. Give the fight a getter that rounds it, and use that.`);
    });

  const { axes, groups, orders, code, sharesAt } = fitting.best((weights) => {
    const axes = axesOf([...weights.keys()]);
    const groups = new Map<string, Weights>();
    for (const [at, weight] of weights) groups.set(keyOf(at), (groups.get(keyOf(at)) ?? new Map()).set(at, weight));
    const orders = new Map([...groups].map(([key, group]) => [key, bestOrder(group, fitting.regret)]));
    const sharesAt = (position: Position): number[] => firstOpen(orders.get(keyOf(position)) ?? [], position);
    return { axes, groups, orders, code: codeOf(orders, [...by.keys()], hasView), price: 0, sharesAt };
  }, start);

  const goodWeights = weightsOf(good);
  const cellAt = (labels: Value[]): Cell | null => {
    const key = JSON.stringify(labels);
    const [group, [first, ...later] = []] = [groups.get(key), orders.get(key)];
    if (group === undefined) return null;
    const weights = [...group.keys()].some((at) => goodWeights.has(at)) ? goodWeights : group;
    const meanOf = (amount: (at: Position) => number): number =>
      total([...group.keys()].map((at) => (weights.get(at) ?? 0) * amount(at)));
    const agreement = (at: Position): number =>
      total(sharesAt(at).map((one, option) => Math.min(one, at.shares[option])));
    const share = meanOf(agreement) / meanOf(() => 1);
    const mix = first.mix && [...first.mix].sort(([, a], [, b]) => b - a);
    const otherwise = later.flatMap(({ choice }) => choice ?? []);
    return {
      choice: mix?.[0][0] ?? (first.choice as Choice),
      ...(mix && { mix }),
      ...(otherwise.length > 0 && { otherwise }),
      share,
    };
  };
  const [rows, columns] = axes;
  const cells = rows.map((row) => columns?.map((column) => cellAt([row, column])) ?? [cellAt([row])]);
  return { fields: [...by.keys()].map(({ name }) => name), rows, columns: columns ?? [], cells, code };
}

/** The order of choices that gives away least, if the first that is open is taken. It ends where it needs no more. */
function bestOrder(weights: Weights, regret: Regret): readonly Move[] {
  const uses = new Map<Choice, number>();
  for (const [{ options, shares }, weight] of weights)
    for (const [option, choice] of options.entries())
      uses.set(choice, (uses.get(choice) ?? 0) + weight * shares[option]);
  const moves = commonest(uses, MOST_CHOICES).map(taking);
  return new RuleSearch(weights, new Map(), moves, regret, 0).bestOrder(mixesFor(weights));
}

function codeOf(orders: ReadonlyMap<string, readonly Move[]>, by: readonly Field[], hasView: boolean): string {
  const cases = [...orders].map(([key, order]) => {
    const tries = order.map(({ code }) => `      if (${code.isOpen}) return ${code.choice};`);
    return [`    case ${literal(key)}:`, ...tries, "      break;"].join("\n");
  });
  const opening = `  switch (JSON.stringify([${by.map(({ code }) => code).join(", ")}])) {`;
  return strategyCode([opening, ...cases.sort(), "  }"], hasView);
}

function compareValues(a: Value, b: Value): number {
  if (typeof a === "number" && typeof b === "number") return a - b;
  return String(a).localeCompare(String(b), "en", { numeric: true });
}
