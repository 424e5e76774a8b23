import type { Atoms } from "./atoms.js";
import { putDouble } from "./doubles.js";
import { type Layout, OTHER, type Site } from "./row-format.js";

/** Thrown on meeting an object or a function that might be the fight's own, or might be shared by all fights. */
export const UNFAMILIAR = Symbol("unfamiliar");

/** Up to this many objects, searching a list is quicker than keeping a Map. */
const FEW_OBJECTS = 24;

/** Writes values into one row. */
export class RowWriter {
  /** Words past the end are dropped, so that no write needs a check. If `length` ends up larger, grow and retry. */
  row = new Int32Array(256);
  length = 0;
  /** Set when all shared things are known to be atoms, so that whatever else is new is the fight's own. */
  addLayout: ((object: object, site: Site) => Layout) | undefined = undefined;
  private met: object[] = [];
  private manyMet: Map<object, number> | undefined = undefined;
  private readonly ownFunctionTexts = new Map<number, string>();

  constructor(private readonly atoms: Atoms) {}

  begin(): void {
    this.row[0] = 0;
    this.length = 1;
    this.met = [];
    this.manyMet = undefined;
  }

  /** The fight's own objects in the last row, in order. */
  objectsMet(): readonly object[] {
    return this.manyMet === undefined ? this.met : [...this.manyMet.keys()];
  }

  put(word: number): void {
    this.row[this.length++] = word;
  }

  write(value: unknown, site: Site): void {
    if (typeof value === "number") this.writeNumber(value);
    else if (value === site.lastAtom) this.put(site.lastAtomWord);
    else if (this.isNewObject(value)) this.writeContents(value, site);
    else this.writeKnown(value, site);
  }

  /** Whether this is an object that is neither shared nor in the row already. From now on it is in the row. */
  isNewObject(value: unknown): value is object {
    if (typeof value !== "object" || value === null || this.atoms.find(value) !== undefined) return false;
    if (this.placeOf(value) >= 0) return false;
    if (this.manyMet === undefined) this.met.push(value);
    else this.manyMet.set(value, this.manyMet.size);
    return true;
  }

  writeContents(object: object, site: Site): void {
    const { layouts } = site;
    for (let index = 0; index < layouts.length; index++) if (layouts[index].save(object)) return;
    if (this.addLayout === undefined) throw UNFAMILIAR;
    this.addLayout(object, site).save(object);
  }

  private writeKnown(value: unknown, site: Site): void {
    const word = this.atoms.find(value);
    if (word === undefined && typeof value === "object" && value !== null) {
      this.row[0] = 1;
      this.put(((this.placeOf(value) + 1) << 2) | OTHER);
      return;
    }
    if (word !== undefined && typeof value === "function") this.introduce(word, site);
    site.lastAtomWord = word ?? this.newAtom(value, site);
    site.lastAtom = value;
    this.put(site.lastAtomWord);
  }

  private writeNumber(value: number): void {
    if ((value << 2) >> 2 === value) this.put(value << 2);
    else {
      this.put(OTHER);
      putDouble(this.row, this.length, value);
      this.length += 2;
    }
  }

  private newAtom(value: unknown, site: Site): number {
    if (typeof value !== "function") return this.atoms.add(value);
    let word = site.functions.get(String(value));
    if (word === undefined) {
      if (this.addLayout === undefined) throw UNFAMILIAR;
      word = this.atoms.add(value);
      site.functions.set(String(value), word);
      this.ownFunctionTexts.set(word, String(value));
    }
    return word;
  }

  /** A fight's own function comes to a new site when its object gains a property, and other fights' copies follow. */
  private introduce(word: number, site: Site): void {
    const text = this.ownFunctionTexts.get(word);
    if (text !== undefined && !site.functions.has(text)) site.functions.set(text, word);
  }

  /** How many objects into the row this one was met, or -1. */
  private placeOf(object: object): number {
    const { met } = this;
    if (met.length >= FEW_OBJECTS) return this.placeAmongMany(object);
    for (let index = 0; index < met.length; index++) if (met[index] === object) return index;
    return -1;
  }

  private placeAmongMany(object: object): number {
    this.manyMet ??= new Map(this.met.map((each, index) => [each, index]));
    return this.manyMet.get(object) ?? -1;
  }
}
