// A plain, slow walk over what a value holds, for comparing fields and naming them.
import { isObject } from "../base/collections.js";
import { contentsOf, isReference, kindOf, propertyOf } from "./kinds.js";

/** One value that is reached from another, by a path such as `party[2].hp`. */
export interface Field {
  path: string;
  /** The path with its places left out, as in `party[].hp`. */
  pattern: string;
  value: unknown;
  /** The object that holds it, and its key there. */
  holder: object;
  key: unknown;
}

/** Every field, nearest first, or as many as `most`. An object that is met again is not walked again. */
export function fieldsOf(root: unknown, most = Infinity): Field[] {
  const fields: Field[] = [];
  const places = new Map(isObject(root) ? [[root, { path: "", pattern: "" }]] : []);
  for (const [holder, above] of places) {
    for (const [key, value] of entriesOf(holder)) {
      const place = placeOf(key, above);
      if (fields.push({ path: place.path, pattern: place.pattern, value, holder, key }) >= most) return fields;
      if (isObject(value) && !places.has(value)) places.set(value, place);
    }
  }
  return fields;
}

/** What an object holds, each under its place, its key or its name. */
export function entriesOf(object: object): [key: unknown, value: unknown][] {
  const kind = kindOf(object);
  const members = kind.members(object);
  const entries = members.flatMap((member, at): [unknown, unknown][] => {
    if (kind.name !== "map") return [[at, member]];
    return at % 2 === 0 ? [[member, members[at + 1]]] : [];
  });
  for (const key of kind.keys(object)) entries.push([key, propertyOf(object, key)]);
  return entries;
}

/** The root, and each object and function that it reaches without passing one that `skips`. */
export function objectsIn(root: object, skips: (object: object) => boolean = () => false): Set<object> {
  const objects = new Set([root]);
  for (const object of objects) {
    if (isObject(object))
      for (const value of contentsOf(object)) if (isReference(value) && !skips(value)) objects.add(value);
  }
  return objects;
}

/** The text of each field, by its path. */
export function textsOf(root: unknown, most = Infinity): Map<string, string> {
  const texts = fieldsOf(root, most).map(({ path, value }): [string, string] => [path, textOf(value)]);
  return new Map([...texts, ["", textOf(root)]]);
}

/** The plain values, by pattern. The members of a list share one, so a list counts as one field. */
export function valuesByPattern(root: object): Map<string, string[]> {
  const values = new Map<string, string[]>();
  for (const { pattern, value } of fieldsOf(root)) {
    const name = pattern.replace(/\[\]$/, "");
    if (!isReference(value)) (values.get(name) ?? values.set(name, []).get(name))?.push(String(value));
  }
  return values;
}

/** The paths at which two `textsOf`, or two `valuesByPattern`, differ. */
export function differences(a: Map<string, unknown>, b: Map<string, unknown>): string[] {
  const differs = (path: string): boolean => a.has(path) !== b.has(path) || String(a.get(path)) !== String(b.get(path));
  return [...new Set([...a.keys(), ...b.keys()])].filter(differs);
}

function placeOf(key: unknown, { path, pattern }: Pick<Field, "path" | "pattern">): Pick<Field, "path" | "pattern"> {
  if (typeof key !== "string")
    return { path: `${path}[${isReference(key) ? "…" : String(key)}]`, pattern: `${pattern}[]` };
  return path === "" ? { path: key, pattern: key } : { path: `${path}.${key}`, pattern: `${pattern}.${key}` };
}

function textOf(value: unknown): string {
  if (!isReference(value)) return String(value);
  const kind = kindOf(value);
  return `${kind.name} of ${kind.members(value).length}`;
}
