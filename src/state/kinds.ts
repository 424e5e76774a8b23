// What a fight's state is. An object holds its members, if it is a collection, and then its own properties. Whatever
// saves, compares, restores or describes a fight asks here, so that they all agree.

export interface Kind {
  readonly name: "record" | "list" | "map" | "set" | "function" | "built-in" | "apparatus" | "opaque";
  /** In order. A Map gives each key and then its value. */
  members(object: object): unknown[];
  /** The keys of its own properties. */
  keys(object: object): PropertyKey[];
  /** Gives it these members, in place of those that it has. */
  refill(object: object, members: readonly unknown[]): void;
  /** Makes an empty one, of any subclass. Absent where that can't be done. */
  create?(prototype: object | null, size: number): object;
}

export function kindOf(object: object): Kind {
  if (Array.isArray(object)) return ARRAY;
  if (typeof object === "function") return FUNCTION;
  const prototype = Object.getPrototypeOf(object) ?? Object.prototype;
  let kind = kindsByPrototype.get(prototype);
  if (kind === undefined) {
    kind = classify(object);
    kindsByPrototype.set(prototype, kind);
  }
  return kind;
}

/** For the engine's own classes, such as dice. A fight may keep one, and its workings are no part of the state. */
export function markAsApparatus({ prototype }: { prototype: object }): void {
  kindsByPrototype.set(prototype, APPARATUS);
}

/** Marks `Deck`, so that a player which ships can know one without holding its code. */
export const DECK = Symbol("deck");

export function isDeck(object: object): object is Iterable<unknown> {
  return DECK in object;
}

/** An own property's value. A getter is never run: what it gives follows from the other fields. */
export function propertyOf(object: object, key: PropertyKey): unknown {
  const property = Object.getOwnPropertyDescriptor(object, key);
  return property?.get ?? property?.set ?? property?.value;
}

/** All that an object holds: the number of its members, those, and then each property's key and value. */
export function contentsOf(object: object): unknown[] {
  const kind = kindOf(object);
  const contents = kind.members(object);
  contents.unshift(contents.length);
  for (const key of kind.keys(object)) contents.push(key, propertyOf(object, key));
  return contents;
}

/** Whether a value has an identity, and may hold others. */
export function isReference(value: unknown): value is object {
  return typeof value === "function" || (typeof value === "object" && value !== null);
}

/** Whether plain assignment makes such a property. */
export function isOrdinary(object: object, key: PropertyKey): boolean {
  const property = Object.getOwnPropertyDescriptor(object, key);
  return typeof key === "string" && key !== "__proto__" && Boolean(property?.enumerable && "value" in property);
}

/** An array with no holes, no properties of its own and no subclass. */
export function isPlainArray(value: unknown): value is unknown[] {
  if (!Array.isArray(value) || Object.getPrototypeOf(value) !== Array.prototype) return false;
  const keys = Object.keys(value);
  return keys.length === value.length && (keys.length === 0 || keys[keys.length - 1] === String(keys.length - 1));
}

/** Such as "Date" or "Array Iterator". */
export function tagOf(object: object): string {
  return Object.prototype.toString.call(object).slice("[object ".length, -1);
}

const kindsByPrototype = new WeakMap<object, Kind>();

const none = (): never[] => [];

const OPAQUE: Kind = { name: "opaque", members: none, keys: Reflect.ownKeys, refill: none };
const APPARATUS: Kind = { ...OPAQUE, name: "apparatus", keys: none };
const FUNCTION: Kind = { ...OPAQUE, name: "function", keys: Object.keys };
const RECORD: Kind = { ...OPAQUE, name: "record", create: (prototype) => Object.create(prototype) };

/** A Date or a RegExp, which can be read but not made again. */
const BUILT_IN: Kind = {
  ...OPAQUE,
  name: "built-in",
  members: (object) => [object instanceof Date ? object.getTime() : String(object)],
  refill: (object, [time]) => void (object instanceof Date && object.setTime(time as number)),
};

const ARRAY: Kind = {
  name: "list",
  members(list: unknown[]) {
    // A loop is ten times as quick as Array.from with a mapper.
    const members: unknown[] = [];
    for (let place = 0; place < list.length; place++) members.push(place in list ? list[place] : HOLE);
    return members;
  },
  keys: (list: unknown[]) => (isPlainArray(list) ? [] : Object.keys(list).filter((key) => !isPlace(key))),
  refill(list: unknown[], members) {
    while (list.length > members.length) list.pop();
    for (let place = 0; place < members.length; place++) {
      if (members[place] === HOLE) delete list[place];
      else list[place] = members[place];
    }
    if (list.length < members.length) list.length = members.length;
  },
  create: (prototype) => Object.setPrototypeOf([], prototype),
};

const TYPED_ARRAY: Kind = {
  name: "list",
  members: (list: Int32Array) => Array.from(list),
  keys: none,
  refill: (list: Int32Array, members) => list.set(members as number[]),
  create: (prototype: object, size) => new (prototype.constructor as Int32ArrayConstructor)(size),
};

// A subclass may have its own idea of `set` or `add`, so these use the language's.
const MAP: Kind = {
  name: "map",
  members(map) {
    const members: unknown[] = [];
    Map.prototype.forEach.call(map, (value, key) => members.push(key, value));
    return members;
  },
  keys: Reflect.ownKeys,
  refill(map, members) {
    Map.prototype.clear.call(map);
    for (let at = 0; at < members.length; at += 2) Map.prototype.set.call(map, members[at], members[at + 1]);
  },
  create: (prototype) => Object.setPrototypeOf(new Map(), prototype),
};

const SET: Kind = {
  name: "set",
  members: (set) => [...Set.prototype.values.call(set)],
  keys: Reflect.ownKeys,
  refill(set, members) {
    Set.prototype.clear.call(set);
    for (const member of members) Set.prototype.add.call(set, member);
  },
  create: (prototype) => Object.setPrototypeOf(new Set(), prototype),
};

/** Stands among an array's members for a place that has none. */
export const HOLE = Symbol("empty");

function classify(object: object): Kind {
  if (object instanceof Map) return MAP;
  if (object instanceof Set) return SET;
  if (ArrayBuffer.isView(object) && !(object instanceof DataView)) return TYPED_ARRAY;
  if (object instanceof Date || object instanceof RegExp) return BUILT_IN;
  // `Math`, a module's namespace and their like have tags of their own, and only plain properties.
  const isPlain = [Object.prototype, null].includes(Object.getPrototypeOf(object));
  return isPlain || tagOf(object) === "Object" ? RECORD : OPAQUE;
}

function isPlace(key: string): boolean {
  return String(Number(key) >>> 0) === key;
}
