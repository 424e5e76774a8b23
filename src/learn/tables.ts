import { isObject } from "../base/collections.js";
import { Snapshot } from "../state/snapshot.js";

/** Objects that no fight changes. One that is not worth looking into is known by a number of its own. */
export type Tables = ReadonlyMap<object, number>;

/** In place of a number, for a constant that is small enough to be read, such as a card. */
export const READABLE = -1;
/** In values. */
const SMALLEST_TABLE = 50;

/** The rules, their rows, and the constants that two new fights share, unless those are too few to slow anything. */
export function findTables(rules: object, first: object, second: object): Tables {
  const tables = new Map([rules, ...Object.values(rules).filter(isObject)].map((table, number) => [table, number]));
  const ofSecond = new Set(new Snapshot(second, tables).objects);
  const shared = new Snapshot(first, tables).objects.filter((object) => object !== first && ofSecond.has(object));
  if (new Snapshot(shared, tables).size < SMALLEST_TABLE) return tables;
  const sizes = shared.map((object) => new Snapshot(object, tables).size);
  for (const [at, object] of shared.entries()) tables.set(object, sizes[at] < SMALLEST_TABLE ? READABLE : tables.size);
  return tables;
}
