import { outOfReach } from "../out-of-reach.js";
import { isIrregularArray } from "./contents.js";
import { arrayLayout, canGenerateCode, recordLayout } from "./generated-layouts.js";
import { collectionLayout, dictionaryLayout, type LayoutParts } from "./plain-layouts.js";
import { type Layout, OBJECT, type Site } from "./row-format.js";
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
    private readonly writer: RowWriter,
    private readonly reader: RowReader,
    private readonly isCareful: boolean,
  ) {}

  /** Teaches the site a layout that fits the object. */
  readonly add = (object: object, site: Site): Layout => {
    const layout = this.layoutFor(object, site);
    site.layouts.push(layout);
    return layout;
  };

  private layoutFor(object: object, site: Site): Layout {
    const prototype = Object.getPrototypeOf(object);
    if (Array.isArray(object) && !isIrregularArray(object)) return this.regularArrayLayout(object);
    if (isCollection(object, prototype)) return this.register((parts) => collectionLayout(parts, object));
    const isSpecial = Array.isArray(object) || object instanceof Map || object instanceof Set;
    if (!isSpecial && Object.prototype.toString.call(object) !== "[object Object]") {
      throw outOfReach(
        `A field holds a ${prototype?.constructor?.name}, which can't be saved and restored to solve the fight exactly.\n` +
          "Keep state in numbers, strings, arrays, Maps, Sets and objects of your own.",
      );
    }

    const isRecord =
      !isSpecial && this.canGenerate && site.layouts.length < MOST_SHAPES_AT_SITE && hasOrdinaryKeys(object);
    const keys = Object.keys(object);
    const shape = isRecord ? JSON.stringify(keys) : DICTIONARY;
    const shapes = this.byShape.get(prototype) ?? new Map<string, Layout>();
    const layout =
      shapes.get(shape) ??
      this.register((parts) => (isRecord ? recordLayout(parts, prototype, keys) : dictionaryLayout(parts, object)));
    this.byShape.set(prototype, shapes.set(shape, layout));
    return layout;
  }

  private regularArrayLayout(example: unknown[]): Layout {
    const layout = this.register((parts) => (this.canGenerate ? arrayLayout(parts) : collectionLayout(parts, example)));
    return this.isCareful ? { ...layout, save: (object) => !isIrregularArray(object) && layout.save(object) } : layout;
  }

  private register(build: (parts: LayoutParts) => Layout): Layout {
    const { writer, reader } = this;
    if (reader.loaders.length >= MOST_LAYOUTS) {
      throw outOfReach("The fight's fields hold too many different kinds of object to solve exactly.");
    }
    const layout = build({ writer, reader, tag: (reader.loaders.length << 2) | OBJECT });
    reader.loaders.push(layout.load);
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
