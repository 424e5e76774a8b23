import { outOfReach } from "../../base/out-of-reach.js";
import { isOrdinary, isPlainArray, kindOf, tagOf } from "../kinds.js";
import { canGenerateCode, generateLayout, shapeOf } from "./generated-layouts.js";
import { type LayoutParts, plainLayout } from "./plain-layout.js";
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
    const kind = kindOf(object);
    if (this.canGenerate && isPlainArray(object)) return this.plainArrayLayout();
    if (kind.create === undefined) {
      throw outOfReach(
        `A field holds a ${prototype?.constructor?.name || tagOf(object)}, which can't be saved and restored to solve the fight exactly.\n` +
          "Keep state in numbers, strings, arrays, Maps, Sets and objects of your own.",
      );
    }

    const isRecord =
      kind.name === "record" &&
      this.canGenerate &&
      site.layouts.length < MOST_SHAPES_AT_SITE &&
      hasOrdinaryKeys(object);
    const keys = Object.keys(object);
    const shape = isRecord ? JSON.stringify(keys) : DICTIONARY;
    const shapes = this.byShape.get(prototype) ?? new Map<string, Layout>();
    const build = (parts: LayoutParts): Layout => {
      if (!isRecord) return plainLayout(parts, object);
      const sites = keys.map(() => new Site());
      return generateLayout(parts, { tag: parts.tag, prototype, keys, sites, ...shapeOf(prototype, keys) });
    };
    const layout = shapes.get(shape) ?? this.register(build);
    this.byShape.set(prototype, shapes.set(shape, layout));
    return layout;
  }

  private plainArrayLayout(): Layout {
    const fits = this.isCareful ? isPlainArray : Array.isArray;
    return this.register((parts) =>
      generateLayout(parts, { tag: parts.tag, prototype: Array.prototype, sites: [new Site()], fits, Made: Array }),
    );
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

/** Whether plain assignments can make the object again. */
function hasOrdinaryKeys(object: object): boolean {
  const keys = Reflect.ownKeys(object);
  return (
    Object.getPrototypeOf(object) !== null &&
    keys.length <= MOST_RECORD_KEYS &&
    keys.every((key) => isOrdinary(object, key))
  );
}
