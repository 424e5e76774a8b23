// The layout that needs no generated code: it saves whatever the table of kinds says that an object holds.
import { kindOf } from "../kinds.js";
import { type Layout, Site } from "./row-format.js";
import type { RowReader } from "./row-reader.js";
import type { RowWriter } from "./row-writer.js";

/** What every layout is built from. `tag` is the word that opens its objects. */
export interface LayoutParts {
  writer: RowWriter;
  reader: RowReader;
  tag: number;
}

const ORDINARY = 0;
const HIDDEN = 1;
const ACCESSOR = 2;

/** Any object of the example's class: its members' number and those, then its properties' number and those. */
export function plainLayout({ writer, reader, tag }: LayoutParts, example: object): Layout {
  const prototype = Object.getPrototypeOf(example);
  const kind = kindOf(example);
  const [names, members] = [new Site(), new Site()];
  const sites = new Map<PropertyKey, Site>();
  const siteOf = (key: PropertyKey): Site => sites.get(key) ?? (sites.set(key, new Site()).get(key) as Site);
  return {
    save(object: object): boolean {
      if (Object.getPrototypeOf(object) !== prototype) return false;
      const [held, keys] = [kind.members(object), kind.keys(object)];
      writer.put(tag);
      writer.put(held.length);
      for (const member of held) writer.write(member, members);
      writer.put(keys.length);
      for (const key of keys) {
        const property = Object.getOwnPropertyDescriptor(object, key) as PropertyDescriptor;
        const form = "value" in property ? (property.enumerable ? ORDINARY : HIDDEN) : ACCESSOR;
        writer.write(key, names);
        writer.put(form);
        writer.write(form === ACCESSOR ? property.get : property.value, siteOf(key));
        if (form === ACCESSOR) writer.write(property.set, siteOf(key));
      }
      return true;
    },
    load(): object {
      const size = reader.take();
      const object = kind.create?.(prototype, size) as Record<PropertyKey, unknown>;
      reader.made?.push(object);
      const held: unknown[] = [];
      while (held.length < size) held.push(reader.read());
      if (size > 0) kind.refill(object, held);
      for (let left = reader.take(); left > 0; left--) {
        const key = reader.read() as PropertyKey;
        const form = reader.take();
        const first = reader.read();
        if (form === ORDINARY && !(key in object)) object[key] = first;
        else {
          const property = form === ACCESSOR ? { get: first, set: reader.read() } : { value: first, writable: true };
          const traits = { enumerable: form !== HIDDEN, configurable: true };
          Object.defineProperty(object, key, { ...property, ...traits } as PropertyDescriptor);
        }
      }
      return object;
    },
  };
}
