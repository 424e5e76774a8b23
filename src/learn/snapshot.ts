// Looking ahead steps the live fight and then writes the old values back. Nothing is copied, so classes, aliases,
// cycles, shared constants and methods bound to `this` all stay what they were.
import { isDice } from "./kept-dice.js";

/** Objects that no fight changes. One that is not worth looking into is known by a number of its own. */
export type Tables = ReadonlyMap<object, number>;

/** All that a fight's fields reach, at one moment. */
export class Snapshot {
  /** How many values it holds. */
  readonly size: number = 0;
  private readonly saved: Saved[] = [];

  constructor(fight: object, tables: Tables) {
    const reached = new Set([fight]);
    for (const object of reached) {
      const saved = save(object);
      this.saved.push(saved);
      this.size += 1 + saved.values.length;
      for (const value of saved.values) if (isState(value) && !tables.has(value)) reached.add(value);
    }
  }

  get objects(): object[] {
    return this.saved.map(({ object }) => object);
  }

  /** Puts every value back. True if any had changed. */
  restore(): boolean {
    let changed = false;
    for (const saved of this.saved) if (saved.restore(saved)) changed = true;
    return changed;
  }
}

/** In place of a number, for a constant that is small enough to be read, such as a card. */
export const READABLE = -1;
/** In values. */
const SMALLEST_TABLE = 50;

/** The rules, their rows, and the constants that two new fights share, unless those are too few to slow anything. */
export function findTables(rules: object, first: object, second: object): Tables {
  const tables = new Map([rules, ...Object.values(rules).filter(isState)].map((table, number) => [table, number]));
  const ofSecond = new Set(new Snapshot(second, tables).objects);
  const shared = new Snapshot(first, tables).objects.filter((object) => object !== first && ofSecond.has(object));
  if (new Snapshot(shared, tables).size < SMALLEST_TABLE) return tables;
  const sizes = shared.map((object) => new Snapshot(object, tables).size);
  for (const [at, object] of shared.entries()) tables.set(object, sizes[at] < SMALLEST_TABLE ? READABLE : tables.size);
  return tables;
}

type Fields = Record<string, unknown>;

interface Saved<Kind = object> {
  readonly object: Kind;
  readonly keys: readonly string[];
  readonly values: readonly unknown[];
  restore(saved: Saved<Kind>): boolean;
}

/** Stands for a getter, which is never called: what it gives follows from the other fields. */
class Accessor {
  constructor(readonly descriptor: PropertyDescriptor) {}
}

const NO_KEYS: readonly string[] = [];

/** To wind back dice that a fight keeps would be to see the roll to come. */
function isState(value: unknown): value is object {
  return typeof value === "object" && value !== null && !(value instanceof Accessor) && !isDice(value);
}

function save(object: object): Saved {
  if (Array.isArray(object) || ArrayBuffer.isView(object)) {
    return { object, keys: NO_KEYS, values: Array.from(object as unknown[]), restore: restoreList };
  }
  if (object instanceof Map || object instanceof Set) {
    return { object, keys: NO_KEYS, values: membersOf(object), restore: restoreCollection };
  }
  const keys: string[] = [];
  const values: unknown[] = [];
  for (const key in object) {
    const descriptor = Object.getOwnPropertyDescriptor(object, key);
    keys.push(key);
    values.push(descriptor === undefined || "value" in descriptor ? (object as Fields)[key] : new Accessor(descriptor));
  }
  const hasAccessor = values.some((value) => value instanceof Accessor);
  return { object, keys, values, restore: hasAccessor ? rebuildFields : restoreFields };
}

function restoreList({ object, values }: Saved<unknown[]>): boolean {
  let changed = object.length !== values.length;
  while (object.length > values.length) object.pop();
  for (let at = 0; at < values.length; at++) {
    if (at < object.length && Object.is(object[at], values[at])) continue;
    object[at] = values[at];
    changed = true;
  }
  return changed;
}

/** A map's keys and values, in turn. */
function membersOf(collection: Map<unknown, unknown> | Set<unknown>): unknown[] {
  if (collection instanceof Set) return [...collection];
  const members: unknown[] = [];
  for (const [key, value] of collection) members.push(key, value);
  return members;
}

function restoreCollection({ object, values }: Saved<Map<unknown, unknown> | Set<unknown>>): boolean {
  const members = membersOf(object);
  if (members.length === values.length && members.every((member, at) => Object.is(member, values[at]))) return false;
  object.clear();
  if (object instanceof Set) for (const value of values) object.add(value);
  else for (let at = 0; at < values.length; at += 2) object.set(values[at], values[at + 1]);
  return true;
}

/** Inside `for…in`, a field is read by its place, which is several times quicker than by its name. */
function restoreFields(saved: Saved<Fields>): boolean {
  const { object, keys, values } = saved;
  let changed = false;
  let at = 0;
  for (const key in object) {
    if (key !== keys[at]) return rebuildFields(saved) || changed;
    if (!Object.is(object[key], values[at])) {
      object[key] = values[at];
      changed = true;
    }
    at++;
  }
  return at < keys.length ? rebuildFields(saved) : changed;
}

/** Also undoes the adding and deleting of fields. Their order is part of the state, as a game may loop over them. */
function rebuildFields({ object, keys, values }: Saved<Fields>): boolean {
  const present: string[] = [];
  for (const key in object) present.push(key);
  let kept = 0;
  while (kept < keys.length && present[kept] === keys[kept]) kept++;
  let changed = kept < Math.max(present.length, keys.length);
  for (const key of present.slice(kept).reverse()) delete object[key];
  for (const [at, key] of keys.entries()) {
    const value = values[at];
    if (value instanceof Accessor) {
      if (at >= kept) Object.defineProperty(object, key, value.descriptor);
    } else if (at >= kept || !Object.is(object[key], value)) {
      object[key] = value;
      changed = true;
    }
  }
  return changed;
}
