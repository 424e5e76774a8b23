// Layouts whose code is written for one class or one array. The JavaScript engine then sees a single shape at
// each property and each call, and inlines them all. A name enters the code only through JSON.stringify.
import type { LayoutParts } from "./plain-layouts.js";
import { ATOM, INTEGER, type Layout, OBJECT, Site } from "./row-format.js";

/** An object with this prototype and exactly these ordinary properties, in this order. */
export function recordLayout(parts: LayoutParts, prototype: object, keys: readonly string[]): Layout {
  const fields = keys.map((key) => `object[${JSON.stringify(key)}]`);
  const sites = Object.fromEntries(keys.map((_, index) => [`site${index}`, new Site()]));
  return compile(
    { ...parts, ...sites, keys, prototype, Blank: blankMaker(prototype) },
    `let count = 0;
     for (const key in object) {
       if (Object.prototype.hasOwnProperty.call(object, key) && key !== keys[count++]) return false;
     }
     if (count !== ${keys.length} || object.__proto__ !== prototype) return false;
     writer.put(tag);
     ${fields.map((field, index) => saveValue(field, `site${index}`)).join("\n")}`,
    // Making the object last lets it be filled in one go. Only a row that may lead back to it needs it made first.
    `if (reader.made !== undefined) {
       const object = new Blank();
       reader.made.push(object);
       ${fields.map(loadValue).join("\n")}
       reader.at = at;
       return object;
     }
     ${keys.map((_, index) => `let value${index}; ${loadValue(`value${index}`)}`).join("\n")}
     const object = new Blank();
     ${fields.map((field, index) => `${field} = value${index};`).join("\n")}`,
  );
}

export function arrayLayout(parts: LayoutParts): Layout {
  return compile(
    { ...parts, site: new Site() },
    `if (!Array.isArray(object)) return false;
     writer.put(tag);
     writer.put(object.length);
     for (let index = 0; index < object.length; index++) { ${saveValue("object[index]", "site")} }`,
    `const length = row[at++];
     const object = new Array(length);
     reader.made?.push(object);
     for (let index = 0; index < length; index++) { ${loadValue("object[index]")} }`,
  );
}

/** False where a page's security policy forbids it. */
export function canGenerateCode(): boolean {
  try {
    return new Function("return true")();
  } catch {
    return false;
  }
}

function saveValue(place: string, site: string): string {
  return `value = ${place};
    if (typeof value === "number" && (value << 2) >> 2 === value) writer.put(value << 2);
    else if (value === ${site}.lastAtom) writer.put(${site}.lastAtomWord);
    else if (!writer.isNewObject(value)) writer.write(value, ${site});
    else if (!${site}.layouts[0]?.save(value)) writer.writeContents(value, ${site});`;
}

function loadValue(place: string): string {
  return `word = row[at++];
    if ((word & 3) === ${INTEGER}) ${place} = word >> 2;
    else if ((word & 3) === ${ATOM}) ${place} = atoms[word >> 2];
    else {
      reader.at = at;
      ${place} = (word & 3) === ${OBJECT} ? loaders[word >> 2]() : reader.decode(word);
      at = reader.at;
    }`;
}

let compiled = 0;

function compile(scope: object, save: string, load: string): Layout {
  // The serial number keeps the JavaScript engine from pooling what it learns about two layouts with the same text.
  const code = `"use strict"; // ${compiled++}
    const { ${Object.keys(scope).join(", ")} } = scope;
    const { atoms, loaders } = reader;
    return {
      save(object) { let value; ${save} return true; },
      load() { const { row } = reader; let { at } = reader, word; ${load} reader.at = at; return object; },
    };`;
  return new Function("scope", code)(scope);
}

const blankMakers = new WeakMap<object, unknown>();

/** One constructor for each prototype, so that a game's code meets the same shapes however often it is solved. */
function blankMaker(prototype: object): unknown {
  if (!blankMakers.has(prototype)) {
    function Blank(): void {}
    Blank.prototype = prototype;
    blankMakers.set(prototype, Blank);
  }
  return blankMakers.get(prototype);
}
