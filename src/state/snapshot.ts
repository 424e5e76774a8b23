// A snapshot copies no object. It writes the old values back, so classes, aliases, cycles, shared constants and
// methods bound to `this` all stay what they were.
import { areSame, isObject } from "../base/collections.js";
import { HOLE, type Kind, kindOf } from "./kinds.js";

/** All that a value reaches, at one moment. */
export class Snapshot {
  /** How many values it holds. */
  readonly size: number = 0;
  private readonly saved: SavedObject[] = [];

  /** It leaves out the objects that are `skipped`, and what only they lead to. */
  constructor(root: object, skipped: { has(object: object): boolean }) {
    const reached = new Set([root]);
    for (const object of reached) {
      const saved = new SavedObject(object);
      this.saved.push(saved);
      this.size += 1 + saved.members.length + saved.values.length;
      for (const value of saved.members) if (isObject(value) && !skipped.has(value)) reached.add(value);
      for (const value of saved.values) if (isObject(value) && !skipped.has(value)) reached.add(value);
    }
  }

  get objects(): object[] {
    return this.saved.map(({ object }) => object);
  }

  /** Puts every value back. True if any had changed. */
  restore(): boolean {
    let hadChanged = false;
    for (const saved of this.saved) if (saved.restore()) hadChanged = true;
    return hadChanged;
  }
}

type Fields = Record<PropertyKey, unknown>;

/** What one object held. */
export class SavedObject {
  readonly kind: Kind;
  readonly members: readonly unknown[];
  /** By property. A getter stands for its own value. */
  readonly values: unknown[] = [];
  private readonly keys: readonly PropertyKey[];
  private readonly properties: PropertyDescriptor[] = [];
  /** It is a record with no getter and no hidden property, so `for…in` goes over all of it. */
  private readonly isPlain: boolean;
  /** It is an array with no holes and no named properties. */
  private readonly isDense: boolean;

  constructor(readonly object: object) {
    this.kind = kindOf(object);
    this.members = this.kind.members(object);
    this.keys = this.kind.keys(object);
    let isPlain = this.kind.name === "record" || this.kind.name === "function";
    for (const key of this.keys) {
      const property = Object.getOwnPropertyDescriptor(object, key) as PropertyDescriptor;
      this.properties.push(property);
      this.values.push(property.get ?? property.set ?? property.value);
      isPlain &&= typeof key === "string" && property.enumerable === true && property.writable !== undefined;
    }
    this.isPlain = isPlain;
    this.isDense = Array.isArray(object) && this.keys.length === 0 && !this.members.includes(HOLE);
  }

  hasChanged(): boolean {
    const now = new SavedObject(this.object);
    return !areSame(now.members, this.members) || !areSame(now.keys, this.keys) || !areSame(now.values, this.values);
  }

  /** The same, but many times as quick. It misses only a new symbol or hidden property, or a list's first named one. */
  seemsChanged(): boolean {
    if (this.isPlain) return !this.compareFields(false);
    if (!this.isDense) return this.hasChanged();
    const list = this.object as unknown[];
    return !areSame(list, this.members) || (list.length === 0 && hasProperties(list));
  }

  /** Gives whether it had changed. */
  restore(): boolean {
    if (!this.seemsChanged()) return false;
    if (this.isPlain && this.compareFields(true)) return true;
    this.kind.refill(this.object, this.members);
    if (!this.isDense || (this.members.length === 0 && hasProperties(this.object))) this.rebuildProperties();
    return true;
  }

  /**
   * Whether it has the same fields, with the same values unless it `restores` those. Inside `for…in` a field is read
   * by its place, which is several times quicker than by its name.
   */
  private compareFields(restores: boolean): boolean {
    const { keys, values } = this;
    const object = this.object as Fields;
    let at = 0;
    for (const key in object) {
      if (key !== keys[at]) return !Object.hasOwn(object, key) && at === keys.length;
      if (!Object.is(object[key], values[at])) {
        if (!restores) return false;
        object[key] = values[at];
      }
      at++;
    }
    return at === keys.length;
  }

  /** Their order is part of the state, as a game may loop over them. */
  private rebuildProperties(): void {
    const { object, keys, properties } = this;
    const present = this.kind.keys(object);
    let kept = 0;
    while (kept < keys.length && present[kept] === keys[kept]) kept++;
    for (const key of present.slice(kept).reverse()) Reflect.deleteProperty(object, key);
    for (const [at, key] of keys.entries()) Reflect.defineProperty(object, key, properties[at]);
  }
}

function hasProperties(object: object): boolean {
  for (const _ in object) return true;
  return false;
}
