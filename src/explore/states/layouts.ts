import { outOfReach } from "../../base/out-of-reach.js";
import { isIrregularArray } from "./contents.js";
import { canGenerateCode, generateLayout, shapeOf } from "./generated-layouts.js";
import { collectionLayout, dictionaryLayout, type LayoutParts } from "./plain-layouts.js";
import { type Layout, OBJECT, Site } from "./row-format.js";
import type { RowReader } from "./row-reader.js";
import type { RowWriter } from "./row-writer.js";

/** Past this many shapes in one place, or this many properties, an object is in use as a dictionary. */
const MOST_SHAPES_AT_SITE = 32;
const MOST_RECORD_KEYS = 100;
const MOST_LAYOUTS = 5000;
const DICTIONARY = "any properties";

/** Makes the layout for each new kind of object. */
export class Layouts {
  private readonly canGenerate = canGenerateCode();
  /** Objects of one shape share a layout wherever they are, which lets a list or a tree of them be any depth. */
  private readonly byShape = new Map<object | null, Map<string, Layout>>();

  constructor(
    readonly writer: RowWriter,
    readonly reader: RowReader,
    private readonly isCareful: boolean,
  ) {}

  /** Teaches the site a layout that fits the object. */
  readonly add = (object: object, site: Site): Layout => {
    const layout = this.layoutFor(object, site);
    site.layouts.push(layout);
    return layout;
  };

  /** Generates all code anew, for what its sites have come to hold. */
  tune(): void {
    for (const layout of this.reader.layouts) {
      if (layout.plan !== undefined) Object.assign(layout, generateLayout(this, layout.plan));
    }
  }

  private layoutFor(object: object, site: Site): Layout {
    const prototype = Object.getPrototypeOf(object);
    if (Array.isArray(object) && !isIrregularArray(object)) return this.regularArrayLayout(object);
    if (isCollection(object, prototype)) return this.register((parts) => collectionLayout(parts, object));
    const isSpecial = Array.isArray(object) || object instanceof Map || object instanceof Set;
    if (!isSpecial && Object.prototype.toString.call(object) !== "[object Object]") {
      throw outOfReach(
        `A field holds a ${prototype?.constructor?.name || Object.prototype.toString.call(object).slice(8, -1)}, which can't be saved and restored to solve the fight exactly.\n` +
          "Keep state in numbers, strings, arrays, Maps, Sets and objects of your own.",
      );
    }

    const isRecord =
      !isSpecial && this.canGenerate && site.layouts.length < MOST_SHAPES_AT_SITE && hasOrdinaryKeys(object);
    const keys = Object.keys(object);
    const shape = isRecord ? JSON.stringify(keys) : DICTIONARY;
    const shapes = this.byShape.get(prototype) ?? new Map<string, Layout>();
    const build = (parts: LayoutParts): Layout => {
      if (!isRecord) return dictionaryLayout(parts, object);
      const sites = keys.map(() => new Site());
      return generateLayout(parts, { tag: parts.tag, prototype, keys, sites, ...shapeOf(prototype, keys) });
    };
    const layout = shapes.get(shape) ?? this.register(build);
    this.byShape.set(prototype, shapes.set(shape, layout));
    return layout;
  }

  private regularArrayLayout(example: unknown[]): Layout {
    const fits = this.isCareful
      ? (object: object) => Array.isArray(object) && !isIrregularArray(object)
      : Array.isArray;
    return this.register((parts) => {
      const plan = { tag: parts.tag, prototype: Array.prototype, sites: [new Site()], fits, Made: Array };
      if (this.canGenerate) return generateLayout(parts, plan);
      const layout = collectionLayout(parts, example);
      return { ...layout, save: (object) => fits(object) && layout.save(object) };
    });
  }

  private register(build: (parts: LayoutParts) => Layout): Layout {
    const { writer, reader } = this;
    if (reader.layouts.length >= MOST_LAYOUTS) {
      throw outOfReach("The fight's fields hold too many different kinds of object to solve exactly.");
    }
    const layout = build({ writer, reader, tag: (reader.layouts.length << 2) | OBJECT });
    reader.layouts.push(layout);
    return layout;
  }
}

function isCollection(object: object, prototype: unknown): boolean {
  const isTypedArray = ArrayBuffer.isView(object) && !(object instanceof DataView);
  return isTypedArray || prototype === Map.prototype || prototype === Set.prototype;
}

/** Whether plain assignments can make the object again. */
function hasOrdinaryKeys(object: object): boolean {
  const keys = Reflect.ownKeys(object);
  const prototype = Object.getPrototypeOf(object);
  const isOrdinary = (key: string | symbol): boolean => {
    const property = Object.getOwnPropertyDescriptor(object, key);
    return typeof key === "string" && key !== "__proto__" && Boolean(property?.enumerable && "value" in property);
  };
  return prototype !== null && keys.length <= MOST_RECORD_KEYS && keys.every(isOrdinary);
}
