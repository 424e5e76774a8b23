import { isObject } from "../../base/collections.js";
import { outOfReach } from "../../base/out-of-reach.js";
import type { Fight } from "../../game/fight.js";
import { isStackOverflow } from "../../game/game-fault.js";
import { Digest } from "../digest.js";
import { objectsIn } from "../fields.js";
import { isPlainArray } from "../kinds.js";
import { Atoms } from "./atoms.js";
import { Layouts } from "./layouts.js";
import { type Layout, Site } from "./row-format.js";
import { RowReader } from "./row-reader.js";
import { type RowTemplate, templateOf } from "./row-template.js";
import { RowWriter } from "./row-writer.js";

const LONGEST_ROW = 2 ** 20;
const FIRST_WORDS = 200_000;

/** How many words are saved with scrutiny. `full` is a few times slower, and can save irregular arrays. */
const WORDS_SCRUTINIZED = { light: FIRST_WORDS / 20, usual: FIRST_WORDS, full: Infinity };

/** What to throw. */
export interface Faults {
  /** The fight holds a NaN. */
  nan(fight: Fight): Error;
  /** Earlier fights may have been saved wrongly, which `full` care would mend. */
  careless(): Error;
}

/** Saves a fight as a flat row of words, and makes a new fight from a row. Equal states give equal rows. */
export class Codec {
  private readonly writer: RowWriter;
  private readonly reader: RowReader;
  private readonly layouts: Layouts;
  private readonly root = new Site();
  /** The layout that most fights have, while `saveAlone` serves more of them than it fails. */
  private usual: Layout | undefined = undefined;
  private usualsLead = 0;
  private wordsSaved = 0;
  private nextTuning = FIRST_WORDS;
  private layoutsTuned = 0;
  private summary = { size: 0, text: "" };

  constructor(
    private readonly faults: Faults,
    private readonly care: keyof typeof WORDS_SCRUTINIZED = "usual",
    readonly atoms = new Atoms(),
  ) {
    this.writer = new RowWriter(atoms);
    this.reader = new RowReader(atoms.values);
    this.layouts = new Layouts(this.writer, this.reader, care === "full");
  }

  /** The last fight saved is the first `length` words of this. */
  get row(): Int32Array {
    return this.writer.row;
  }

  get length(): number {
    return this.writer.length;
  }

  /** Sums up what the words of a row stand for. Codecs that agree on this can read each other's rows. */
  get vocabulary(): string {
    const [{ values }, { layouts }] = [this.atoms, this.reader];
    if (this.summary.size !== values.length + layouts.length) {
      const atoms = values.map((atom) => (isObject(atom) ? Object.keys(atom) : String(atom)));
      const text = String(new Digest().begin([atoms, layouts.map(({ plan }) => plan?.keys)]).words);
      this.summary = { size: values.length + layouts.length, text };
    }
    return this.summary.text;
  }

  /** A copy of the last row saved. */
  copyRow(): Int32Array {
    return this.row.slice(0, this.length);
  }

  load(row: Int32Array): Fight {
    return this.reader.readFight(row) as Fight;
  }

  partsOf(row: Int32Array): Int32Array[] {
    return this.reader.partsOf(row);
  }

  /** Code that loads the rows that are arranged as this one is, if there can be any. */
  templateOf(row: Int32Array): RowTemplate | undefined {
    return templateOf(this.reader, row);
  }

  /**
   * Saves any fight. `remake` must make the same fight again from scratch. It is called when the fight holds
   * something unfamiliar: whatever is the very same object in both is shared, and the rest is the fight's own.
   */
  save(fight: Fight, remake: () => Fight): void {
    if (!this.saveUsual(fight)) this.saveUnusual(fight, remake);
  }

  /** Saves a fight that holds only familiar kinds of thing, and gives false for any other. */
  trySave(fight: Fight): boolean {
    const { writer } = this;
    try {
      writer.begin();
      writer.write(fight, this.root);
    } catch (thrown) {
      throw isStackOverflow(thrown) ? outOfReach("The fight's objects nest too deeply to solve exactly.") : thrown;
    }
    if (writer.length <= writer.row.length) return writer.isSound;
    if (writer.length > LONGEST_ROW) throw outOfReach("The fight's fields hold too much to solve exactly.");
    writer.row = new Int32Array(2 * writer.length);
    return this.trySave(fight);
  }

  /** Like `trySave`, but it adds no word to the vocabulary either. */
  saveFamiliar(fight: Fight): boolean {
    if (this.layoutsTuned < this.reader.layouts.length) this.tune();
    this.atoms.isOpen = false;
    try {
      return this.saveUsual(fight) || this.trySave(fight);
    } finally {
      this.atoms.isOpen = true;
    }
  }

  /** Also looks for what the quick layouts take for something familiar, and would make again wrongly. */
  saveWithScrutiny(fight: Fight, remake: () => Fight): void {
    if (!this.trySave(fight)) this.learn(fight, remake());
    const objects = this.writer.objectsMet();
    if (this.care !== "full" && objects.some((one) => Array.isArray(one) && !isPlainArray(one)))
      throw this.faults.careless();
    if (objects.length < 2) return;
    if (!this.sharesAny(objects, remake())) this.trySave(fight);
    else if (this.isScrutinizing) this.learn(fight, remake());
    else throw this.faults.careless();
  }

  private get isScrutinizing(): boolean {
    return this.wordsSaved < WORDS_SCRUTINIZED[this.care];
  }

  private saveUsual(fight: Fight): boolean {
    const { writer, usual } = this;
    if (usual === undefined) return false;
    writer.begin();
    const isSaved = usual.saveAlone?.(fight) === true && writer.isSound && writer.length <= writer.row.length;
    this.usualsLead += isSaved ? 1 : -1;
    return isSaved;
  }

  private saveUnusual(fight: Fight, remake: () => Fight): void {
    if (this.isScrutinizing) this.saveWithScrutiny(fight, remake);
    else if (!this.trySave(fight)) this.learn(fight, remake());
    if (this.usualsLead < -this.length) this.usual = undefined;
    this.wordsSaved += this.length;
    if (this.wordsSaved >= this.nextTuning && !this.isScrutinizing) this.tune();
  }

  /** New code runs slowly at first, so it is made ever more seldom. */
  private tune(): void {
    const { layouts } = this.reader;
    if (this.layoutsTuned < layouts.length) this.layouts.tune();
    this.layoutsTuned = layouts.length;
    this.nextTuning *= 4;
    this.usual = this.root.layouts.find((layout) => layout.plan?.tag === this.row[1]);
    this.usualsLead = 0;
  }

  /** A module's constant can have the very shape of one of the fight's own objects. */
  private sharesAny(objects: readonly object[], twin: Fight): boolean {
    return this.trySave(twin) && this.writer.objectsMet().some((object, place) => object === objects[place]);
  }

  private learn(fight: Fight, twin: Fight): void {
    const isAtom = (object: object): boolean => this.atoms.find(object) !== undefined;
    const inTwin = objectsIn(twin, isAtom);
    for (const object of objectsIn(fight, isAtom)) {
      if (inTwin.has(object) && !isAtom(object)) this.atoms.add(object);
    }
    this.writer.addLayout = this.layouts.add;
    const isSaved = this.trySave(fight);
    this.writer.addLayout = undefined;
    // Nothing is unfamiliar now, which leaves one reason.
    if (!isSaved) throw this.faults.nan(fight);
  }
}
