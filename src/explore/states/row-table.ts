import { withRoom } from "../../base/growth.js";

const FULLEST = 0.7;
const MOST_RECENT = 2 ** 17;

/** Gives each different row of 32-bit words a number, counting from 0. */
export class RowTable {
  size = 0;
  /** The rows, end to end. Row `id` runs from `starts[id]` to `starts[id + 1]`. */
  private words = new Int32Array(256);
  private starts = new Int32Array(64);
  /** Open addressing, in pairs: a row's hash, then its id + 1. The hash spares most misses a look at the row. */
  private slots = new Int32Array(128);
  /** A hash's top bits choose its slot, so growing the table reads and writes memory in order. */
  private shift = 26;
  private slotsUsed = 0;
  /** Pairs as in `slots`, for the rows last asked for. Most look-ups end here, in memory that the processor has at hand. */
  private recent = new Int32Array(128);

  get bytes(): number {
    return 4 * (this.starts[this.size] + this.size + this.slots.length);
  }

  /** The row's id. A new row gets the id `size`, and adds one to it. */
  add(row: Int32Array, length: number): number {
    const { recent } = this;
    const hash = hashOf(row, length);
    const memo = ((hash >>> 8) << 1) & (recent.length - 1);
    if (recent[memo] === hash && recent[memo + 1] !== 0 && this.holds(recent[memo + 1] - 1, row, length)) {
      return recent[memo + 1] - 1;
    }
    const slot = this.slotFor(row, length, hash);
    const id = this.slots[slot + 1] === 0 ? this.insert(row, length, hash, slot) : this.slots[slot + 1] - 1;
    recent[memo] = hash;
    recent[memo + 1] = id + 1;
    return id;
  }

  /** Uses up an id for something that is kept elsewhere. */
  reserveId(): number {
    if (this.size + 2 > this.starts.length) this.starts = withRoom(this.starts, this.size + 2);
    this.starts[this.size + 1] = this.starts[this.size];
    return this.size++;
  }

  /** The row's id, or -1. */
  find(row: Int32Array, length: number): number {
    return this.slots[this.slotFor(row, length, hashOf(row, length)) + 1] - 1;
  }

  row(id: number): Int32Array {
    return this.words.subarray(this.starts[id], this.starts[id + 1]);
  }

  private slotFor(row: Int32Array, length: number, hash: number): number {
    const { slots } = this;
    let slot = (hash >>> this.shift) << 1;
    while (slots[slot + 1] !== 0 && !(slots[slot] === hash && this.holds(slots[slot + 1] - 1, row, length))) {
      slot = (slot + 2) & (slots.length - 1);
    }
    return slot;
  }

  private holds(id: number, row: Int32Array, length: number): boolean {
    const { words } = this;
    const start = this.starts[id];
    if (this.starts[id + 1] - start !== length) return false;
    for (let index = 0; index < length; index++) if (words[start + index] !== row[index]) return false;
    return true;
  }

  private insert(row: Int32Array, length: number, hash: number, slot: number): number {
    const id = this.reserveId();
    const start = this.starts[id];
    if (start + length > this.words.length) this.words = withRoom(this.words, start + length);
    for (let index = 0; index < length; index++) this.words[start + index] = row[index];
    this.starts[id + 1] = start + length;
    this.slots[slot] = hash;
    this.slots[slot + 1] = id + 1;
    if (2 * ++this.slotsUsed > FULLEST * this.slots.length) this.grow();
    return id;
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

function hashOf(row: Int32Array, length: number): number {
  let hash = length;
  for (let index = 0; index < length; index++) {
    hash = Math.imul(hash ^ row[index], 0x9e3779b1);
    hash ^= hash >>> 15;
  }
  return Math.imul(hash, 0x85ebca6b);
}
