// Layouts whose code is written for one class or one array. The JavaScript engine then sees a single shape at
// each property, and can keep all in registers. A name enters the code only through JSON.stringify.
import type { LayoutParts } from "./plain-layout.js";
import { ATOM, FALSE, INTEGER, type Layout, type LayoutSpec, type Site, TRUE } from "./row-format.js";

/** A function stops taking in the code of the objects that it holds when it has this many values to deal with. */
const MOST_VALUES_INLINED = 100;

/**
 * `alone`: the row holds nothing but what this one function writes, or else it gives up. The only record of its
 * shape can then be no other object, and need not be remembered. That doesn't hold `in a list`.
 */
type Mode = "alone" | "in a list" | undefined;

let generated = 0;

/** False where a page's security policy forbids it. */
export function canGenerateCode(): boolean {
  try {
    return new Function("return true")();
  } catch {
    return false;
  }
}

/** Where a site has held just one kind of object so far, the code for that is written in place of a call. */
export function generateLayout({ writer, reader }: Omit<LayoutParts, "tag">, plan: LayoutSpec): Layout {
  const constants = new Map<unknown, string>();
  const named = (value: unknown): string =>
    constants.get(value) ?? (constants.set(value, `c${constants.size}`).get(value) as string);
  let variables = 0;
  const inlined = new Map<Site, LayoutSpec>();
  chooseInlined(plan, inlined, new Set([plan]));

  const saveObject = ({ tag, keys, sites }: LayoutSpec, object: string, mode: Mode): string => {
    const index = `i${variables++}`;
    return keys === undefined
      ? `row[at++] = ${tag}; row[at++] = ${object}.length;
         for (let ${index} = 0; ${index} < ${object}.length; ${index}++) ${saveValue(sites[0], `${object}[${index}]`, mode && "in a list")}`
      : `row[at++] = ${tag}; ${keys.map((key, at) => saveValue(sites[at], `${object}[${JSON.stringify(key)}]`, mode)).join("\n")}`;
  };

  // A text is mostly the one that the last row had in its place, whose word is still there. That spares a look-up.
  const saveValue = (site: Site, place: string, mode: Mode): string => {
    const value = `v${variables++}`;
    const inner = inlined.get(site);
    const isObject = `typeof ${value} === "object" && ${value} !== null`;
    const isShared = `writer.atoms.find(${value}) !== undefined`;
    const usual =
      inner !== undefined
        ? `if (${isObject} && ${named(inner.fits)}(${value}) &&
               !(${named(writer.atoms.kinOf(inner.prototype))}.hasAtoms && ${isShared})
               ${mode === "alone" && inner.keys !== undefined ? "" : `&& writer.meets(${value})`}
           ) { ${saveObject(inner, value, mode)} }`
        : `if (typeof ${value} === "number" && (${value} << 2) >> 2 === ${value}) row[at++] = ${value} << 2;
           else if (typeof ${value} === "boolean") row[at++] = ${value} ? ${TRUE} : ${FALSE};
           else if (typeof ${value} === "string" && (row[at] & 3) === ${ATOM} && ${value} === atoms[row[at] >> 2]) at++;
           else if (${value} === ${named(site)}.lastAtom) row[at++] = ${named(site)}.lastAtomWord;`;
    return `{ const ${value} = ${place}; ${usual}
      ${mode === undefined ? "" : `else if (${isObject} && !(${isShared})) return false;`}
      else { writer.length = at; writer.write(${value}, ${named(site)}); at = writer.length; } }`;
  };

  // Making an object last lets it be filled in one go. Only a row that may lead back to it needs it made first.
  const loadObject = ({ keys, sites, Made }: LayoutSpec, object: string, isLinked: boolean): string => {
    const link = isLinked ? `made.push(${object});` : "";
    const index = `i${variables++}`;
    if (keys === undefined) {
      return `${object} = new Array(row[at++]); ${link}
        for (let ${index} = 0; ${index} < ${object}.length; ${index}++) ${loadValue(sites[0], `${object}[${index}]`, isLinked)}`;
    }
    const places = keys.map((key) => (isLinked ? `${object}[${JSON.stringify(key)}]` : `v${variables++}`));
    const values = places.map((place, at) => loadValue(sites[at], place, isLinked)).join("\n");
    return isLinked
      ? `${object} = new ${named(Made)}(); ${link} ${values}`
      : `let ${[index, ...places].join(", ")}; ${values} ${object} = new ${named(Made)}(${places.join(", ")});`;
  };

  const loadValue = (site: Site, place: string, isLinked: boolean): string => {
    const value = `v${variables++}`;
    const inner = inlined.get(site);
    const usual =
      inner !== undefined
        ? `if (word === ${inner.tag}) { let ${value}; ${loadObject(inner, value, isLinked)} ${place} = ${value}; }`
        : `if ((word & 3) === ${INTEGER}) ${place} = word >> 2; else if ((word & 3) === ${ATOM}) ${place} = atoms[word >> 2];`;
    return `{ word = row[at++]; ${usual} else { reader.at = at; ${place} = reader.decode(word); at = reader.at; } }`;
  };

  const load = (isLinked: boolean): string =>
    `const { row, made } = reader; let { at } = reader, word, object;
     ${loadObject(plan, "object", isLinked)} reader.at = at; return object;`;
  const save = (mode: Mode): string =>
    `if (!${named(plan.fits)}(object)) return false;
     const { row } = writer; let at = writer.length; ${saveObject(plan, "object", mode)} writer.length = at; return true;`;
  const functions = `
    const loadLinked = () => { ${load(true)} };
    return {
      save(object) { ${save(undefined)} },
      saveAlone(object) { ${save("alone")} },
      load() { if (reader.made !== undefined) return loadLinked(); ${load(false)} },
    };`;
  const code = `const [writer, reader, ${[...constants.values()].join(", ")}] = scope, { atoms } = reader; ${functions}`;
  return { ...compile<Layout>(code, [writer, reader, ...constants.keys()]), plan };
}

function chooseInlined({ sites }: LayoutSpec, inlined: Map<Site, LayoutSpec>, taken: Set<LayoutSpec>): void {
  for (const site of sites) {
    const inner = site.layouts.length === 1 ? site.layouts[0].plan : undefined;
    const values = [...taken].reduce((count, plan) => count + plan.sites.length, 0);
    if (inner === undefined || taken.has(inner) || values > MOST_VALUES_INLINED) continue;
    inlined.set(site, inner);
    chooseInlined(inner, inlined, taken.add(inner));
  }
}

type Shape = Pick<LayoutSpec, "fits" | "Made">;

const shapes = new WeakMap<object, Map<string, Shape>>();

/**
 * How to recognize and make an object with this prototype and exactly these ordinary properties, in this order.
 * It is kept, so that a game's code meets the same shapes however often it is solved.
 */
export function shapeOf(prototype: object, keys: readonly string[]): Shape {
  const known = shapes.get(prototype) ?? new Map<string, Shape>();
  const names = JSON.stringify(keys);
  const shape =
    known.get(names) ??
    compile<Shape>(
      `const [prototype] = scope, keys = ${names};
       function Made(${keys.map((_, at) => `v${at}`).join(", ")}) {
         ${keys.map((key, at) => `this[${JSON.stringify(key)}] = v${at};`).join("\n")}
       }
       Made.prototype = prototype;
       function fits(object) {
         let count = 0;
         for (const key in object) {
           if (Object.prototype.hasOwnProperty.call(object, key) && key !== keys[count++]) return false;
         }
         return count === ${keys.length} && object.__proto__ === prototype;
       }
       return { Made, fits };`,
      [prototype],
    );
  shapes.set(prototype, known.set(names, shape));
  return shape;
}

export function compile<Result>(code: string, scope: unknown[]): Result {
  // The serial number keeps the JavaScript engine from pooling what it learns about two functions with the same text.
  return new Function("scope", `"use strict"; // ${generated++}\n${code}`)(scope);
}
