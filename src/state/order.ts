// Cards are compared by what they hold, never by when they were made, so every fight sorts them alike.
import { entriesOf } from "./fields.js";
import { kindOf } from "./kinds.js";
import { privateMemberOf } from "./private-members.js";

/** Below zero if `a` comes first: numbers by size, text by its letters, objects by their class and fields. */
export function compareCards(a: unknown, b: unknown): number {
  if (typeof a === "number" && typeof b === "number" && (a < b || a > b)) return a - b;
  return typeof a === "string" && typeof b === "string" ? order(a, b) : compare(a, b, "order", []);
}

/** Whether nothing but `===` could tell two cards apart. */
export function areEqualCards(a: unknown, b: unknown): boolean {
  return a === b || (typeof a === "object" && compare(a, b, "equality", []) === 0);
}

/**
 * Whether one may be drawn to stand for the other. Not if they hold functions: the engine restores like functions
 * as one, and a restored deck must branch as the live one did.
 */
export function areOneBranch(a: unknown, b: unknown): boolean {
  return typeof a === "object" && compare(a, b, "branch", []) === 0;
}

/** Things that look alike may hide a difference, as two closures do. They tie in order, but are not equal. */
type Purpose = "order" | "equality" | "branch";

/** `open` holds the pairs being compared, since a card may lead back to itself. */
function compare(a: unknown, b: unknown, purpose: Purpose, open: [object, object][]): number {
  if (a === b) return Number(typeof a === "function" && purpose === "branch");
  if (typeof a !== typeof b) return order(typeof a, typeof b);
  if (typeof a === "number") return order(a, b as number) || order(String(a), String(b));
  if (typeof a === "function" || typeof a === "symbol")
    return order(String(a), String(b)) || Number(purpose !== "order");
  if (typeof a !== "object") return order(a as string, b as string);
  if (a === null || b === null) return a === null ? -1 : 1;

  if (open.some((pair) => pair[0] === a && pair[1] === b)) return 0;
  open.push([a, b as object]);
  const verdict = compareObjects(a, b as object, purpose, open);
  open.pop();
  return verdict;
}

function compareObjects(a: object, b: object, purpose: Purpose, open: [object, object][]): number {
  const [ours, theirs] = [contents(a), contents(b)];
  let verdict = ours.length - theirs.length;
  for (let at = 0; verdict === 0 && at < ours.length; at++) verdict = compare(ours[at], theirs[at], purpose, open);
  if (verdict !== 0) return verdict;
  const prototype = Object.getPrototypeOf(a);
  if (prototype !== Object.getPrototypeOf(b))
    return compare(a.constructor, b.constructor, purpose, open) || Number(purpose !== "order");
  return Number(purpose !== "order" && (!kindOf(a).create || privateMemberOf(a) !== undefined));
}

/** The values of the fields, in the order of their names; then the names; then a collection's members. */
function contents(object: object): unknown[] {
  const kind = kindOf(object);
  if (kind.name === "apparatus") return [];
  const names = (kind.name === "list" ? kind.keys(object).map(String) : Object.keys(object)).sort();
  // A getter is run, as a sheet's cells are getters.
  const values: unknown[] = names.map((name) => (object as Record<string, unknown>)[name]);
  return values.concat(names, kind.name === "map" ? entriesOf(object) : kind.members(object));
}

function order<Value extends number | string>(a: Value, b: Value): number {
  return a < b ? -1 : a > b ? 1 : 0;
}
