import { FairfightError, grouped } from "../base/error.js";
import { LIMITS } from "../base/limits.js";
import { addUse, type Usage } from "../chain/policy.js";
import type { Choice } from "../game/fight.js";
import type { Field, Value } from "./fields.js";
import { type Position, total, type Visits } from "./positions.js";

/** Good play by one field or two, like a blackjack chart. */
export interface ChoiceTable {
  fields: string[];
  /** The values of the first field, and of the second, if there is one. */
  rows: Value[];
  columns: Value[];
  /** By row and column; one in a row where there is one field. `null`: no game came to a decision there. */
  cells: (Cell | null)[][];
}

export interface Cell {
  /** What good play takes there most often. */
  choice: Choice;
  /** How often. Under 1, other fields matter too, choices tie, or good play mixes. */
  share: number;
}

/** A cell is filled from the first of `batches` that came to it. */
export function choiceTable(batches: readonly Visits[], by: readonly Field[], fields: readonly Field[]): ChoiceTable {
  const places = by.map((field) => fields.indexOf(field));
  const decisions = batches.map(({ taken }) => [...taken].filter(([{ options }]) => options.length > 1));
  const labelAt = ({ values }: Position, axis: number): Value => values[places[axis]] ?? null;
  const [rows, columns = []] = by.map(({ name }, axis) => {
    const labels = [...new Set(decisions.flat().map(([position]) => labelAt(position, axis)))];
    if (labels.length <= LIMITS.tableValues) return labels.sort(compareValues);
    const count = `${grouped(labels.length)} values, and a table can show ${LIMITS.tableValues}`;
    throw new FairfightError(`${name} has ${count}. Give the fight a getter that rounds it, and use that.`);
  });
  const cells: (Cell | null)[][] = rows.map(() => Array(columns.length || 1).fill(null));
  for (const batch of decisions) {
    const usages = cells.map((row) => row.map((): Usage => new Map()));
    for (const [position, times] of batch) {
      const [row, column] = [rows.indexOf(labelAt(position, 0)), Math.max(0, columns.indexOf(labelAt(position, 1)))];
      addUse(usages[row][column], position.options, position.shares, total(times));
    }
    cells.forEach((line, row) => {
      for (const column of line.keys()) line[column] ??= cellOf(usages[row][column]);
    });
  }
  return { fields: by.map(({ name }) => name), rows, columns, cells };
}

function cellOf(usage: Usage): Cell | null {
  const uses = [...usage].sort(([, a], [, b]) => b.taken - a.taken);
  if (uses.length === 0) return null;
  return { choice: uses[0][0], share: uses[0][1].taken / total(uses.map(([, { taken }]) => taken)) };
}

function compareValues(a: Value, b: Value): number {
  if (typeof a === "number" && typeof b === "number") return a - b;
  return String(a).localeCompare(String(b), "en", { numeric: true });
}
