// A position becomes a list of numbers, its inputs, by the paths of its fields. A number is an input. So is each text
// that a field has been seen to hold, as 1 or 0. A list gives its members by place, and also pooled: their sum, and how
// many there are of each.
import { OPTIONAL_METHODS } from "../game/fight.js";
import { isDeck, isPlainArray, kindOf } from "../state/kinds.js";
import type { Encoding } from "./encoding.js";
import { READABLE, type Tables } from "./tables.js";

/** Which input each path has. Plain data. */
export interface Layout {
  readonly root: Path;
  inputs: number;
  paths: number;
  /** The inputs that are sets of flags. Their bits are inputs too. */
  readonly masks: { input: number; bits: number; firstBit: number }[];
}

export function emptyLayout(): Layout {
  return { root: newPath(false), inputs: 0, paths: 1, masks: [] };
}

/** The texts, and the names of classes and functions, that tell one position from another. */
export function textsThatVary({ root }: Layout, { scales }: Encoding): Set<Atom> {
  const texts = new Set<Atom>();
  const paths = [root];
  for (const { kinds, parts, pool } of paths) {
    for (const [kind, input] of kinds) if (scales[input]?.unit > 0) texts.add(kind);
    paths.push(...[...parts, pool].filter((path) => path !== undefined));
  }
  return texts;
}

export class Reader {
  /** The inputs of the fight last read. One that the fight lacks is 0. */
  readonly values = new Float64Array(MOST_INPUTS);
  /** While true, a path or a text that is new gets an input. After that, it is passed over. */
  isOpen = true;
  // Breadth first, so that an object with several aliases is read in full under the shortest.
  private readonly objects: object[] = [];
  private readonly paths: Path[] = [];
  private queued = 0;
  private current = 0;
  private isAlias: boolean | undefined = undefined;
  private visits = 0;

  constructor(
    readonly layout: Layout,
    private readonly tables: Tables,
    /** What some classes and functions were called when the layout was made. */
    private readonly oldNames?: ReadonlyMap<unknown, string>,
  ) {}

  /** Gives the number of values that it looked at. */
  read(fight: object): number {
    const { values, objects, paths, layout } = this;
    for (let input = 0; input < layout.inputs; input++) values[input] = 0;
    objects[0] = fight;
    paths[0] = layout.root;
    this.queued = 1;
    this.visits = 0;
    for (this.current = 0; this.current < this.queued; this.current++) {
      this.isAlias = this.current === 0 ? false : undefined;
      this.readObject(objects[this.current], paths[this.current]);
    }
    for (const { input, bits, firstBit } of layout.masks) {
      for (let bit = 0; bit < bits; bit++) values[firstBit + bit] = (values[input] >> bit) & 1;
    }
    return this.visits;
  }

  /** False if it has been split already, or there is no room. */
  splitIntoBits(input: number, bits: number): boolean {
    const { layout } = this;
    if (layout.masks.some((mask) => mask.input === input) || layout.inputs + bits > MOST_INPUTS) return false;
    layout.masks.push({ input, bits, firstBit: layout.inputs });
    layout.inputs += bits;
    return true;
  }

  private readObject(object: object, path: Path): void {
    const { name } = kindOf(object);
    if (this.current === 0) this.readFields(object, path);
    else if (name === "list") {
      this.readList(object as unknown[], path);
      path.hasFields ||= this.isOpen && Array.isArray(object) && !isPlainArray(object);
      if (path.hasFields) this.readFields(object, path);
    } else if (name === "set" || isDeck(object)) this.readPool([...(object as Set<unknown>)], path);
    else if (name === "map") this.readMap(object as Map<unknown, unknown>, path);
    else if (name !== "apparatus") {
      this.count(this.nameOf(object.constructor), path);
      this.readFields(object, path);
    }
  }

  private readFields(object: object, path: Path): void {
    let place = 0;
    for (const key in object) {
      const part = path.keys[place] === key ? path.parts[place] : this.partOf(path, key, object);
      const value = part && (object as Record<string, unknown>)[key];
      // Whether a field that has no value yet exists is up to the compiler.
      if (value !== undefined) this.readValue(value, part as Path);
      place++;
    }
  }

  private readMap(map: Map<unknown, unknown>, path: Path): void {
    let place = 0;
    for (const [key, value] of map) this.readPart(value, path, isAtom(key) ? key : place++);
    this.readPool([...map.keys()], path);
  }

  /** A list that keeps its length is a board, where every place counts. In any other, only the ends do. */
  private readList(list: ArrayLike<unknown>, path: Path): void {
    if (this.isOpen && path.length !== list.length) path.length = path.length === UNSEEN ? list.length : VARIES;
    const isPile = path.length === VARIES;
    if (!path.isPooled) {
      const places = isPile
        ? Math.min(list.length, typeof list[0] === "object" ? PLACES_IN_A_PARTY : PLACES_IN_A_PILE)
        : list.length;
      for (let place = 0; place < places; place++) {
        const part = path.keys[place] === place ? path.parts[place] : this.partOf(path, place);
        if (part !== undefined) this.readValue(list[place], part);
      }
      if (isPile && list.length > 0) this.readPart(list[list.length - 1], path, "last");
    }
    if (isPile || path.isPooled || list.length > 2) this.readPool(list, path);
  }

  private readPool(members: ArrayLike<unknown>, path: Path): void {
    this.add(members.length, path);
    if (members.length === 0) return;
    path.pool ??= this.addPath(true);
    const { pool } = path;
    if (pool !== undefined) for (let at = 0; at < members.length; at++) this.readValue(members[at], pool);
  }

  private readPart(value: unknown, path: Path, key: Atom): void {
    const part = this.partOf(path, key);
    if (part !== undefined) this.readValue(value, part);
  }

  private readValue(value: unknown, path: Path): void {
    this.visits++;
    if (typeof value === "number") {
      const isQuantity = Math.abs(value) <= Number.MAX_SAFE_INTEGER;
      if (isQuantity) this.add(value, path);
      if (path.isPooled || !isQuantity) this.count(isQuantity ? value : String(value), path);
    } else if (typeof value === "string") this.readText(value, path);
    else if (typeof value === "boolean") this.add(value ? 1 : 0, path);
    else if (typeof value === "object" && value !== null) this.enqueue(value, path);
    else if (typeof value === "bigint") this.readValue(Number(value), path);
    else if (typeof value === "function") this.count(this.nameOf(value), path);
    else this.count(String(value), path);
  }

  /** A field that has held too many texts for each to be a name is spelling something out, such as a board. */
  private readText(text: string, path: Path): void {
    this.visits++;
    const isSpelledOut = path.kinds.size >= MOST_NAMES && !path.isPooled && text.length !== 1;
    if (!isSpelledOut) this.count(text, path);
    else if (text.length <= (path.length === VARIES ? LONGEST_HAND : LONGEST_BOARD)) this.readList(text, path);
  }

  /** Under a second alias only an object's own values are read, which also ends every cycle. */
  private enqueue(object: object, path: Path): void {
    const table = this.tables.get(object) ?? READABLE;
    this.isAlias ??= this.objects.indexOf(this.objects[this.current]) < this.current;
    if (table !== READABLE) this.count(table, path);
    else if (!this.isAlias) {
      this.visits += 4;
      this.objects[this.queued] = object;
      this.paths[this.queued++] = path;
    }
  }

  private nameOf(code: { name: string } | undefined): string | undefined {
    return this.oldNames?.get(code) ?? code?.name;
  }

  private add(amount: number, path: Path): void {
    if (path.input === UNSEEN) path.input = this.addInput();
    if (path.input !== UNSEEN) this.values[path.input] += amount;
  }

  private count(kind: Atom, { kinds }: Path): void {
    const known = kinds.get(kind);
    const input = known ?? (kinds.size < MOST_KINDS ? this.addInput() : UNSEEN);
    if (input === UNSEEN) return;
    if (known === undefined) kinds.set(kind, input);
    this.values[input]++;
  }

  private partOf(path: Path, key: Atom, owner?: object): Path | undefined {
    const place = path.keys.indexOf(key);
    if (place >= 0) return path.parts[place];
    const part = this.addPath(path.isPooled);
    if (part === undefined) return undefined;
    const isGetter = owner !== undefined && Object.getOwnPropertyDescriptor(owner, String(key))?.get !== undefined;
    const isMethod = path === this.layout.root && METHODS.includes(key);
    path.keys.push(key);
    path.parts.push(isGetter || isMethod ? undefined : part);
    return path.parts.at(-1);
  }

  private addInput(): number {
    return this.isOpen && this.layout.inputs < MOST_INPUTS ? this.layout.inputs++ : UNSEEN;
  }

  private addPath(isPooled: boolean): Path | undefined {
    if (!this.isOpen || this.layout.paths >= MOST_INPUTS) return undefined;
    this.layout.paths++;
    return newPath(isPooled);
  }
}

export const MOST_INPUTS = 4000;
/** Different values that are told apart at one path. A log of the fight would have no end of them. */
const MOST_KINDS = 100;
const MOST_NAMES = 30;
/** In letters. A longer text whose length varies is a sentence, and says nothing that the fields don't. */
const LONGEST_HAND = 13;
const LONGEST_BOARD = 100;
/** Each place of a pile of names is an input for every name, which is mostly noise. Objects are likelier to be units. */
const PLACES_IN_A_PILE = 2;
const PLACES_IN_A_PARTY = 6;
const METHODS: readonly Atom[] = ["step", "outcome", ...OPTIONAL_METHODS];
const UNSEEN = -1;
const VARIES = -2;

type Atom = string | number | boolean | null | undefined;

interface Path {
  /** It stands for every member of some collection at once. */
  readonly isPooled: boolean;
  /** The input for a number or a flag here, or for a collection's size. */
  input: number;
  /** The input that counts each value met here. */
  readonly kinds: Map<Atom, number>;
  /** Names of fields, places in a list, or keys of a map. A part that is not to be read is `undefined`. */
  readonly keys: Atom[];
  readonly parts: (Path | undefined)[];
  pool: Path | undefined;
  /** That of every list seen here. */
  length: number;
  /** A list here has had named properties too. */
  hasFields: boolean;
}

function newPath(isPooled: boolean): Path {
  return {
    isPooled,
    input: UNSEEN,
    kinds: new Map(),
    keys: [],
    parts: [],
    pool: undefined,
    length: UNSEEN,
    hasFields: false,
  };
}

function isAtom(value: unknown): value is Atom {
  const type = typeof value;
  return type === "string" || type === "number" || type === "boolean" || value === null || value === undefined;
}
