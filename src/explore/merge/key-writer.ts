import { Deck } from "../../dice/deck.js";
import { ReplayDice } from "../../dice/replay-dice.js";
import type { Overwrites, Variables } from "../../load/meeting/runtime.js";
import { contentsOf, isOrdinary, isPlainArray, kindOf, propertyOf, tagOf } from "../../state/kinds.js";
import { putDouble } from "../../state/rows/doubles.js";
import { Variable, type Watcher, withArticle } from "../../state/watcher.js";
import { ListPart } from "./parts.js";

// A value's first word has its kind in the low two bits, and a number in the rest.
const PRIMITIVE = 1;
/** The object that was met this many objects into the key. Its contents come later, in that order. */
const MET = 2;
/** An object outside the fight, or one of the marks below. */
const OTHER = 3;
const DOUBLE = OTHER;
const DICE = (1 << 2) | OTHER;
const END = (2 << 2) | OTHER;
const DEAD = (3 << 2) | OTHER;
const MARKS = 4;

/** Up to this many objects, searching a list is quicker than keeping a Map. */
const FEW_OBJECTS = 32;
const LONGEST_KEY = 2 ** 16;

/** A prototype and the names of some properties, in order. */
class Shape {
  readonly longer = new Map<string, Shape>();
  /** The longer shape that was last asked for. */
  next: Shape | undefined = undefined;

  constructor(
    readonly number: number,
    readonly prototype: object,
    readonly kind: "record" | "list" | "deck" | "other",
    readonly key = "",
    readonly isField = true,
  ) {}
}

/** The closures that a path has passed to calls, and what each captures. Few are ever looked up, and those are recent. */
export class Closures {
  private readonly made: (object | Variables)[] = [];

  clear(): void {
    if (this.made.length > 0) this.made.length = 0;
  }

  add(closure: object, captured: Variables): void {
    this.made.push(closure, captured);
  }

  capturedBy(closure: object): Variables | undefined {
    const at = this.made.lastIndexOf(closure);
    return at < 0 ? undefined : (this.made[at + 1] as Variables);
  }
}

/**
 * Writes values, and all that they reach, as a row of packed words. Two rows are equal only if no code could tell their
 * values apart: the same objects are shared in the same way, with the same fields in the same order.
 */
export class KeyWriter {
  /** The last key is the first `length` words of this. */
  row = new Int32Array(64);
  length = 0;
  /** What kept the last key from being whole, if anything did. */
  obstacle: string | undefined = undefined;
  /** The objects in the last key, in order. */
  met: object[] = [];
  private bytes = new Uint8Array(this.row.buffer);
  private at = 0;
  private readonly halves = new Int32Array(2);
  private closures = new Closures();
  /** The fight, while its `dead` fields are left out. */
  private overwritten: object | undefined = undefined;
  private dead: readonly string[] = [];
  /** Something else leads to that fight, and so to those fields, which then come last in the key. */
  private isFightReached = false;
  private manyMet: Map<object, number> | undefined = undefined;
  private written = 0;
  /** Closures are told apart by their places, so only those at a fixed place can be in a key. */
  private takesClosures = false;
  private readonly primitives = new Map<unknown, number>();
  /** The primitives of the last key in order, and their words. The next key's are mostly the same. */
  private lastPrimitives: unknown[] = [];
  private readonly lastWords: number[] = [];
  private primitivesWritten = 0;
  private shapes = new WeakMap<object, Shape>();
  /** The same for the shapes of its objects, with no properties. */
  private lastShapes: Shape[] = [];
  private shapesMade = 0;

  constructor(private readonly watcher: Watcher) {}

  /** `pinned` objects keep their places, whether or not anything still leads to them. With none, `met` is to be pinned. */
  begin(closures: Closures, pinned?: readonly object[]): void {
    const { changes, opaque } = this.watcher;
    this.closures = closures;
    this.takesClosures = pinned === undefined;
    this.met = pinned === undefined ? [] : pinned.slice();
    this.manyMet = this.overwritten = undefined;
    this.isFightReached = false;
    this.at = this.written = this.primitivesWritten = 0;
    this.obstacle = opaque[0]?.what;
    this.put(changes.length);
    for (const { holder } of changes) this.writeAll(heldBy(holder), holder);
  }

  /** Frees the texts and shapes that keys have named. Keys from before and after can't be compared. */
  forget(): void {
    this.primitives.clear();
    this.lastPrimitives = [];
    this.lastShapes = [];
    this.shapes = new WeakMap();
  }

  /** Seven bits to a byte, for most words are small and keys are most of what merging keeps. */
  put(word: number): void {
    if (this.at + 8 > this.bytes.length) this.grow();
    let rest = word;
    for (; rest >>> 7 !== 0; rest >>>= 7) this.bytes[this.at++] = rest | 128;
    this.bytes[this.at++] = rest;
  }

  write(value: unknown): void {
    if (typeof value === "number") {
      if ((value << 2) >> 2 === value && !Object.is(value, -0)) this.put(value << 2);
      else {
        putDouble(this.halves, 0, value);
        for (const word of [DOUBLE, ...this.halves]) this.put(word);
      }
    } else if (typeof value === "function" || (typeof value === "object" && value !== null)) this.writeReference(value);
    else this.writePrimitive(value);
  }

  /** Leaves out the fields that are about to be overwritten, if the code that does so runs no getter or setter. */
  writeFight(fight: object, overwrites: Overwrites | undefined): void {
    const isReached = this.placeOf(fight) >= 0;
    this.write(fight);
    if (overwrites === undefined || isReached || !overwrites.used.every((key) => isOrdinary(fight, key))) return;
    this.overwritten = fight;
    this.dead = overwrites.dead;
  }

  /** Writes a call's last values, and the contents of every object so far. False if something can't be seen. */
  end(values: readonly unknown[], captured: Variables | undefined): boolean {
    if (captured !== undefined) this.writeAll(valuesOf(captured), captured);
    let parts: [ListPart, unknown[]][] | undefined;
    for (const value of values) {
      if (value instanceof ListPart) {
        const isAlone = values.every(
          (other) => other === value || !(other instanceof ListPart && other.list === value.list),
        );
        const summary = isAlone ? value.summary() : undefined;
        this.put(summary === undefined ? value.passed + 2 : 1);
        if (summary === undefined) this.write(value.list);
        else parts = [...(parts ?? []), [value, summary]];
      } else {
        this.put(0);
        this.write(value);
      }
    }
    this.writeContents();
    if (this.isFightReached) {
      for (const key of this.dead) this.write(propertyOf(this.overwritten as object, key));
      this.writeContents();
    }
    if (parts !== undefined) for (const [part, summary] of parts) this.writePart(part, summary);
    while (this.at % 4 !== 0) this.put(0);
    this.length = this.at / 4;
    return this.obstacle === undefined;
  }

  /** Comes last, for only then is it known whether something else leads to the list. */
  private writePart({ list, passed }: ListPart, summary: unknown[]): void {
    const isShared = this.watcher.numbers.has(list as object) || this.placeOf(list as object) >= 0;
    this.put(isShared ? passed + 1 : 0);
    if (isShared) this.write(list);
    else this.writeAll(summary, summary);
  }

  private writePrimitive(value: unknown): void {
    const { primitives, lastPrimitives, lastWords } = this;
    const at = this.primitivesWritten++;
    if (at === lastPrimitives.length || lastPrimitives[at] !== value) {
      if (!primitives.has(value)) primitives.set(value, (primitives.size << 2) | PRIMITIVE);
      lastPrimitives[at] = value;
      lastWords[at] = primitives.get(value) as number;
    }
    this.put(lastWords[at]);
  }

  private writeReference(object: object): void {
    if (object === this.overwritten) this.isFightReached = true;
    const number = this.watcher.numbers.get(object);
    if (number !== undefined) this.put(((number + MARKS) << 2) | OTHER);
    else if (object instanceof ReplayDice) this.put(DICE);
    else {
      let place = this.placeOf(object);
      if (place < 0) {
        if (typeof object === "function" && !(this.takesClosures && this.closures.capturedBy(object))) {
          this.obstacle ??= "a function made in this step";
        }
        place = this.met.push(object) - 1;
        this.manyMet?.set(object, place);
      }
      this.put((place << 2) | MET);
    }
  }

  private writeContents(): void {
    const { met } = this;
    while (this.written < met.length && this.obstacle === undefined) {
      const object = met[this.written++];
      if (typeof object === "function") {
        this.writeAll(valuesOf(this.closures.capturedBy(object) as Variables), object);
      }
      const shape = this.shapeOf(object, this.written - 1);
      const isPlain = shape.kind === "list" ? isPlainArray(object) : shape.kind !== "other";
      this.put(2 * shape.number + Number(isPlain));
      if (!isPlain) this.writeAll(heldBy(object), object);
      else if (shape.kind === "list") this.writeAll(object as unknown[], object);
      else this.writeRecord(object as Record<string, unknown>, shape);
    }
  }

  private writeRecord(object: Record<string, unknown>, blank: Shape): void {
    const dead = object === this.overwritten ? this.dead : undefined;
    let shape = blank;
    for (const key in object) {
      shape = shape.next?.key === key ? shape.next : this.lengthen(shape, object, key);
      const value = shape.isField ? object[key] : propertyOf(object, key);
      // Nothing else can hold a deck's lists.
      if (blank.kind === "deck" && Array.isArray(value)) this.writeAll(value, value);
      else if (dead?.includes(key)) this.put(DEAD);
      else this.write(value);
    }
    if (blank.kind !== "deck") this.put(END);
    this.put(shape.number);
  }

  private writeAll(values: readonly unknown[] | undefined, holder: object): void {
    if (values === undefined || this.at + values.length > LONGEST_KEY) {
      this.obstacle ??= values === undefined ? withArticle(tagOf(holder)) : "a very long list";
      return;
    }
    this.put(values.length);
    for (let index = 0; index < values.length; index++) this.write(values[index]);
  }

  private shapeOf(object: object, place: number): Shape {
    const prototype = Object.getPrototypeOf(object) ?? Shape;
    if (place < this.lastShapes.length && this.lastShapes[place].prototype === prototype) return this.lastShapes[place];
    let shape = this.shapes.get(prototype);
    if (shape === undefined) {
      const record =
        prototype === Deck.prototype
          ? "deck"
          : kindOf(object).name === "record" && !(object instanceof Variable)
            ? "record"
            : "other";
      shape = new Shape(this.shapesMade++, prototype, prototype === Array.prototype ? "list" : record);
      this.shapes.set(prototype, shape);
    }
    this.lastShapes[place] = shape;
    return shape;
  }

  private lengthen(shape: Shape, object: object, key: string): Shape {
    shape.next =
      shape.longer.get(key) ?? new Shape(this.shapesMade++, shape.prototype, shape.kind, key, isOrdinary(object, key));
    shape.longer.set(key, shape.next);
    return shape.next;
  }

  private placeOf(object: object): number {
    const { met } = this;
    if (met.length < FEW_OBJECTS) return met.indexOf(object);
    this.manyMet ??= new Map(met.map((each, place) => [each, place]));
    return this.manyMet.get(object) ?? -1;
  }

  private grow(): void {
    const row = new Int32Array(2 * this.row.length);
    row.set(this.row);
    this.row = row;
    this.bytes = new Uint8Array(row.buffer);
  }
}

/** There is no answer for a kind with hidden parts. */
function heldBy(object: object): unknown[] | undefined {
  if (object instanceof Variable) return valuesOf(() => [object.read()]);
  return kindOf(object).name === "opaque" ? undefined : contentsOf(object);
}

/** A variable can't be read above its `let` or `const`. */
function valuesOf(variables: Variables): unknown[] | undefined {
  try {
    return variables();
  } catch {
    return undefined;
  }
}
