import { Room } from "./room.js";

const FULLEST = 0.7;
const MOST_RECENT = 2 ** 17;

/** A map from rows of 32-bit words to numbers. */
export class RowTable {
  size = 0;
  /** The entries, end to end: each is its number, its row's length, and the row. No entry begins at 0. */
  private words: Int32Array = new Int32Array(256);
  private end = 1;
  /** Open addressing, in pairs: a row's hash, then where its entry begins. The hash spares most misses a look there. */
  private slots = new Int32Array(128);
  /** A hash's top bits choose its slot, so growing the table reads and writes memory in order. */
  private shift = 26;
  /** Pairs as in `slots`, for the rows last asked for. Most look-ups end here, in memory that the processor has at hand. */
  private recent = new Int32Array(128);

  constructor(private readonly room = new Room()) {}

  get bytes(): number {
    return 4 * (this.end + this.slots.length);
  }

  /** The row's number. A new row is given `fresh`. */
  add(row: Int32Array, length: number, fresh = this.size): number {
    const { recent } = this;
    const hash = hashOf(row, length);
    const memo = ((hash >>> 8) << 1) & (recent.length - 1);
    if (recent[memo] === hash && this.holds(recent[memo + 1], row, length)) return this.words[recent[memo + 1]];
    const slot = this.slotFor(row, length, hash);
    const entry = this.slots[slot + 1] || this.insert(row, length, fresh, hash, slot);
    recent[memo] = hash;
    recent[memo + 1] = entry;
    return this.words[entry];
  }

  find(row: Int32Array, length: number): number | undefined {
    const entry = this.slots[this.slotFor(row, length, hashOf(row, length)) + 1];
    return entry === 0 ? undefined : this.words[entry];
  }

  /** One in each `stride` of the numbers with their rows, in the order added. Rows may be added along the way. */
  *entries(stride = 1): Generator<[number, Int32Array]> {
    for (let entry = 1, count = 1; entry < this.end; entry += 2 + this.words[entry + 1], count++) {
      const { words } = this;
      if (count % stride === 0) yield [words[entry], words.subarray(entry + 2, entry + 2 + words[entry + 1])];
    }
  }

  static entriesIn(copy: Int32Array): Generator<[number, Int32Array]> {
    const table = new RowTable();
    [table.words, table.end] = [copy, copy.length];
    return table.entries();
  }

  /** As plain data, for `entriesIn`. */
  copyEntries(): Int32Array {
    return this.words.slice(0, this.end);
  }

  /** Forgets every row, and keeps its memory. */
  clear(): this {
    this.size = 0;
    this.end = 1;
    this.slots.fill(0);
    this.recent.fill(0);
    return this;
  }

  private slotFor(row: Int32Array, length: number, hash: number): number {
    const { slots } = this;
    let slot = (hash >>> this.shift) << 1;
    while (slots[slot + 1] !== 0 && !(slots[slot] === hash && this.holds(slots[slot + 1], row, length))) {
      slot = (slot + 2) & (slots.length - 1);
    }
    return slot;
  }

  private holds(entry: number, row: Int32Array, length: number): boolean {
    const { words } = this;
    if (entry === 0 || words[entry + 1] !== length) return false;
    for (let index = 0; index < length; index++) if (words[entry + 2 + index] !== row[index]) return false;
    return true;
  }

  private insert(row: Int32Array, length: number, number: number, hash: number, slot: number): number {
    const entry = this.end;
    this.end += 2 + length;
    if (this.end > this.words.length) this.words = this.room.grow(this.words, this.end);
    const { words } = this;
    words[entry] = number;
    words[entry + 1] = length;
    for (let index = 0; index < length; index++) words[entry + 2 + index] = row[index];
    this.slots[slot] = hash;
    this.slots[slot + 1] = entry;
    if (2 * ++this.size > FULLEST * this.slots.length) this.grow();
    return entry;
  }

  private grow(): void {
    const old = this.slots;
    const slots = new Int32Array(2 * old.length);
    const shift = --this.shift;
    for (let from = 0; from < old.length; from += 2) {
      if (old[from + 1] === 0) continue;
      let slot = (old[from] >>> shift) << 1;
      while (slots[slot + 1] !== 0) slot = (slot + 2) & (slots.length - 1);
      slots[slot] = old[from];
      slots[slot + 1] = old[from + 1];
    }
    this.slots = slots;
    if (slots.length <= MOST_RECENT) this.recent = new Int32Array(slots.length);
  }
}

/** Two words at a time, as each multiplication must wait for the one before. */
function hashOf(row: Int32Array, length: number): number {
  let even = length & 1 ? Math.imul(row[length - 1], 0x85ebca6b) : 0;
  let odd = length;
  for (let index = 1; index < length; index += 2) {
    even = Math.imul(even ^ (even >>> 15) ^ row[index - 1], 0x9e3779b1);
    odd = Math.imul(odd ^ (odd >>> 15) ^ row[index], 0xc2b2ae35);
  }
  const hash = even + Math.imul(odd ^ (odd >>> 15), 0x27d4eb2f);
  return Math.imul(hash ^ (hash >>> 15), 0x85ebca6b);
}
