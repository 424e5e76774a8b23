// A plain, slow walk over what a fight's fields reach: for learning its shape and for explaining it.
import { isObject } from "../../base/collections.js";
import { ReplayDice } from "../replay/replay-dice.js";

/** The named values that an object holds. Getters are not run. */
export function contents(object: object): [name: string, value: unknown][] {
  // A fight may keep the dice that `start` was given. Their workings are no part of its state.
  if (object instanceof ReplayDice) return [];
  if (ArrayBuffer.isView(object) || (Array.isArray(object) && !isIrregularArray(object))) {
    return Array.from(object as Iterable<unknown>, element);
  }
  const properties = Reflect.ownKeys(object).map((key): [string, unknown] => [
    `.${String(key)}`,
    Object.getOwnPropertyDescriptor(object, key)?.value,
  ]);
  if (object instanceof Map) return [...[...object].flat().map(element), ...properties];
  return object instanceof Set ? [...Array.from(object, element), ...properties] : properties;
}

/** An array with holes, with properties of its own, or of a subclass. */
export function isIrregularArray(object: object): boolean {
  if (!Array.isArray(object)) return false;
  const keys = Object.keys(object);
  const isDense = keys.length === object.length && (keys.length === 0 || keys.at(-1) === String(keys.length - 1));
  return !isDense || Object.getPrototypeOf(object) !== Array.prototype;
}

/** Each object and function that `root` reaches, with the path of fields to it, such as `party[].bag`. */
export function reachable(root: object, skips: (object: object) => boolean = () => false): Map<object, string> {
  const paths = new Map<object, string>([[root, ""]]);
  for (const [object, path] of paths) {
    if (!isObject(object)) continue;
    for (const [name, value] of contents(object)) {
      if (!(isObject(value) || typeof value === "function") || paths.has(value) || skips(value)) continue;
      paths.set(value, join(path, name));
    }
  }
  return paths;
}

/** Each field's plain values as text. The members of a list share one path, so a list counts as one field. */
export function fieldValues(root: object): Map<string, string> {
  const fields = new Map<string, string>();
  for (const [object, path] of reachable(root)) {
    if (!isObject(object)) continue;
    for (const [name, value] of contents(object)) {
      if (isObject(value) || typeof value === "function") continue;
      const field = name === ELEMENT ? path : join(path, name);
      fields.set(field, `${fields.get(field) ?? ""}${String(value)},`);
    }
  }
  return fields;
}

/** The paths of the fields in which two fights' `fieldValues` differ. */
export function differingFields(a: Map<string, string>, b: Map<string, string>): string[] {
  return [...new Set([...a.keys(), ...b.keys()])].filter((field) => a.get(field) !== b.get(field));
}

const ELEMENT = "[]";

function element(value: unknown): [string, unknown] {
  return [ELEMENT, value];
}

function join(path: string, name: string): string {
  return path === "" ? name.replace(/^\./, "") : path + name;
}
