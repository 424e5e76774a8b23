import type { Atoms } from "./atoms.js";
import { putDouble } from "./doubles.js";
import { type Layout, OTHER, type Site } from "./row-format.js";

/** Up to this many objects, searching a list is quicker than keeping a Map. */
const FEW_OBJECTS = 24;

/** Writes values into one row. */
export class RowWriter {
  /** Words past the end are dropped, so that no write needs a check. If `length` ends up larger, grow and retry. */
  row = new Int32Array(256);
  length = 0;
  /** False if it met NaN, or an object or a function that might be the fight's own or might be shared by all fights. */
  isSound = true;
  /** Set when all shared things are known to be atoms, so that whatever else is new is the fight's own. */
  addLayout: ((object: object, site: Site) => Layout) | undefined = undefined;
  private met: object[] | undefined = undefined;
  private manyMet: Map<object, number> | undefined = undefined;
  private readonly ownFunctionTexts = new Map<number, string>();

  constructor(readonly atoms: Atoms) {}

  begin(): void {
    this.row[0] = 0;
    this.length = 1;
    this.isSound = true;
    this.met = undefined;
    this.manyMet = undefined;
  }

  /** The fight's own objects in the last row, in order. */
  objectsMet(): readonly object[] {
    return this.manyMet === undefined ? (this.met ?? []) : [...this.manyMet.keys()];
  }

  put(word: number): void {
    this.row[this.length++] = word;
  }

  write(value: unknown, site: Site): void {
    if (typeof value === "number") this.writeNumber(value);
    else if (typeof value === "object" && value !== null) this.writeObject(value, site);
    else if (value === site.lastAtom) this.put(site.lastAtomWord);
    else this.writeAtom(value, this.atoms.find(value) ?? this.newAtom(value, site), site);
  }

  /** Whether one of the fight's own objects is new to this row. From now on it is not. */
  meets(object: object): boolean {
    this.met ??= [];
    const { met } = this;
    if (met.length >= FEW_OBJECTS) return this.meetsAmongMany(object);
    for (let index = 0; index < met.length; index++) if (met[index] === object) return false;
    met.push(object);
    return true;
  }

  private meetsAmongMany(object: object): boolean {
    this.manyMet ??= new Map(this.objectsMet().map((each, index) => [each, index]));
    if (this.manyMet.has(object)) return false;
    this.manyMet.set(object, this.manyMet.size);
    return true;
  }

  private writeObject(object: object, site: Site): void {
    const word = this.atoms.find(object);
    if (word !== undefined) this.writeAtom(object, word, site);
    else if (this.meets(object)) this.writeContents(object, site);
    else {
      this.row[0] = 1;
      this.put((((this.manyMet?.get(object) ?? this.objectsMet().indexOf(object)) + 1) << 2) | OTHER);
    }
  }

  private writeContents(object: object, site: Site): void {
    const { layouts } = site;
    for (let index = 0; index < layouts.length; index++) if (layouts[index].save(object)) return;
    if (this.addLayout === undefined) this.isSound = false;
    else this.addLayout(object, site).save(object);
  }

  private writeAtom(value: unknown, word: number | undefined, site: Site): void {
    if (word === undefined) {
      this.isSound = false;
      return;
    }
    // A fight's own function comes to a new site when its object gains a property, and other fights' copies follow.
    const text = typeof value === "function" ? this.ownFunctionTexts.get(word) : undefined;
    if (text !== undefined && !site.functions.has(text)) site.functions.set(text, word);
    site.lastAtom = value;
    site.lastAtomWord = word;
    this.put(word);
  }

  private writeNumber(value: number): void {
    if ((value << 2) >> 2 === value) this.put(value << 2);
    else {
      if (Number.isNaN(value)) this.isSound = false;
      this.put(OTHER);
      putDouble(this.row, this.length, value);
      this.length += 2;
    }
  }

  private newAtom(value: unknown, site: Site): number | undefined {
    if (typeof value !== "function") return this.atoms.isOpen ? this.atoms.add(value) : undefined;
    let word = site.functions.get(String(value));
    if (word === undefined && this.addLayout !== undefined) {
      word = this.atoms.add(value);
      site.functions.set(String(value), word);
      this.ownFunctionTexts.set(word, String(value));
    }
    return word;
  }
}
