// A plain, slow walk over what a value holds, for the checks to compare and to name.
import { isObject } from "../base/collections.js";
import { SeededDice } from "../dice/seeded-dice.js";
import { LevelDice } from "./level-dice.js";

/** One value that is reached from another, by a path such as `party[2].hp`. */
export interface Field {
  path: string;
  value: unknown;
  /** The object that holds it, and its key there. */
  holder: object;
  key: unknown;
}

/** Every field, nearest first, or as many as `most`. An object that is met again is not walked again. */
export function fieldsOf(root: unknown, most = Infinity): Field[] {
  const fields: Field[] = [];
  const paths = new Map<unknown, string>([[root, ""]]);
  for (const [holder, start] of paths) {
    if (!isObject(holder) && !(holder === root && typeof root === "function")) continue;
    for (const [key, value] of entriesOf(holder as object)) {
      const path =
        typeof key !== "string" ? `${start}[${isObject(key) ? "…" : String(key)}]` : start ? `${start}.${key}` : key;
      if (fields.push({ path, value, holder: holder as object, key }) >= most) return fields;
      if (isObject(value) && !paths.has(value)) paths.set(value, path);
    }
  }
  return fields;
}

/** The text of each field that is no object, by its path. */
export function textsOf(root: unknown, most = Infinity): Map<string, string> {
  if (!isObject(root) && typeof root !== "function") return new Map([["", String(root)]]);
  const texts = fieldsOf(root, most).map(({ path, value }): [string, string] => [path, textOf(value)]);
  return new Map([...texts, ["", textOf(root)]]);
}

/** The paths at which two `textsOf` differ. */
export function differences(a: Map<string, string>, b: Map<string, string>): string[] {
  return [...new Set([...a.keys(), ...b.keys()])].filter((path) => a.get(path) !== b.get(path));
}

function textOf(value: unknown): string {
  if (Array.isArray(value) || value instanceof Set) return `list of ${[...value].length}`;
  return isObject(value) || typeof value === "function" ? typeof value : String(value);
}

/** Getters are not run. A fight may keep the dice that it was given, and their workings are no part of it. */
function entriesOf(object: object): Iterable<[unknown, unknown]> {
  if (object instanceof LevelDice || object instanceof SeededDice) return [];
  if (object instanceof Map || Array.isArray(object)) return object.entries();
  if (object instanceof Set || ArrayBuffer.isView(object)) return Array.from(object as Iterable<unknown>).entries();
  return Object.keys(object).map((key) => [key, Object.getOwnPropertyDescriptor(object, key)?.value]);
}
