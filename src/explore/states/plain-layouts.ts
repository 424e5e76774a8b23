// Layouts that need no generated code. They serve collections, and the objects that generated code does not.
import { type Layout, Site } from "./row-format.js";
import type { RowReader } from "./row-reader.js";
import type { RowWriter } from "./row-writer.js";

/** What every layout is built from. `tag` is the word that opens its objects. */
export interface LayoutParts {
  writer: RowWriter;
  reader: RowReader;
  tag: number;
}

type Members = unknown[] & Set<unknown> & Map<unknown, unknown>;

/** An array, a typed array, a Set or a Map: its size, then its members in order. */
export function collectionLayout({ writer, reader, tag }: LayoutParts, example: object): Layout {
  const prototype = Object.getPrototypeOf(example);
  const [keys, values] = [new Site(), new Site()];
  const isMap = example instanceof Map;
  const isSet = example instanceof Set;
  return {
    save(object: Members): boolean {
      if (Object.getPrototypeOf(object) !== prototype) return false;
      writer.put(tag);
      writer.put(isMap || isSet ? object.size : object.length);
      for (const member of object) {
        if (isMap) writer.write((member as unknown[])[0], keys);
        writer.write(isMap ? (member as unknown[])[1] : member, values);
      }
      return true;
    },
    load(): object {
      const size = reader.take();
      const object: Members = isMap || isSet ? new prototype.constructor() : new prototype.constructor(size);
      reader.made?.push(object);
      for (let index = 0; index < size; index++) {
        if (isMap) object.set(reader.read(), reader.read());
        else if (isSet) object.add(reader.read());
        else object[index] = reader.read();
      }
      return object;
    },
  };
}

const ORDINARY = 0;
const HIDDEN = 1;
const ACCESSOR = 2;

/**
 * Any object of the example's class, whatever its properties: their number, then each one's name, kind and value.
 * A subclass of Map or Set then has its entries: their number, then each key and value.
 */
export function dictionaryLayout({ writer, reader, tag }: LayoutParts, example: object): Layout {
  const prototype = Object.getPrototypeOf(example);
  const Base = [Array, Map, Set].find((builtIn) => example instanceof builtIn) as (new () => object) | undefined;
  const hasEntries = Base === Map || Base === Set;
  const [names, members] = [new Site(), new Site()];
  const sites = new Map<PropertyKey, Site>();
  const siteOf = (key: PropertyKey): Site => sites.get(key) ?? (sites.set(key, new Site()).get(key) as Site);
  return {
    save(object: object): boolean {
      if (Object.getPrototypeOf(object) !== prototype) return false;
      const keys = Reflect.ownKeys(object);
      writer.put(tag);
      writer.put(keys.length);
      for (const key of keys) {
        const property = Object.getOwnPropertyDescriptor(object, key) as PropertyDescriptor;
        const kind = "value" in property ? (property.enumerable ? ORDINARY : HIDDEN) : ACCESSOR;
        writer.write(key, names);
        writer.put(kind);
        writer.write(kind === ACCESSOR ? property.get : property.value, siteOf(key));
        if (kind === ACCESSOR) writer.write(property.set, siteOf(key));
      }
      if (hasEntries) {
        const entries: unknown[][] = [...Base.prototype.entries.call(object)];
        writer.put(entries.length);
        for (const member of entries.flat()) writer.write(member, members);
      }
      return true;
    },
    load(): object {
      const object = Base === undefined ? Object.create(prototype) : Object.setPrototypeOf(new Base(), prototype);
      reader.made?.push(object);
      for (let left = reader.take(); left > 0; left--) {
        const key = reader.read() as PropertyKey;
        const kind = reader.take();
        const first = reader.read();
        if ((kind === ORDINARY && !(key in object)) || (Base === Array && key === "length")) object[key] = first;
        else {
          const property = kind === ACCESSOR ? { get: first, set: reader.read() } : { value: first, writable: true };
          const traits = { enumerable: kind !== HIDDEN, configurable: true };
          Object.defineProperty(object, key, { ...property, ...traits } as PropertyDescriptor);
        }
      }
      for (let left = hasEntries ? reader.take() : 0; left > 0; left--) {
        const [key, value] = [reader.read(), reader.read()];
        if (Base === Map) Map.prototype.set.call(object, key, value);
        else Set.prototype.add.call(object, key);
      }
      return object;
    },
  };
}
