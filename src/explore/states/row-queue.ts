import { withRoom } from "../../base/growth.js";

/** States that wait to be explored, each with its saved row. They can be taken from either end. */
export class RowQueue {
  /** The row of the state last taken is the first `length` words of this. */
  row = new Int32Array(64);
  length = 0;
  /** Each entry is the row's length, the state, the row, and its length again. */
  words = new Int32Array(256);
  private head = 0;
  private tail = 0;

  /** One that takes the same states without using up the original, which may have come from another thread. */
  static copyOf(queue: RowQueue): RowQueue {
    return Object.assign(new RowQueue(), queue);
  }

  get isEmpty(): boolean {
    return this.head === this.tail;
  }

  get bytes(): number {
    return this.words.byteLength;
  }

  put(state: number, row: Int32Array, length: number): void {
    if (this.tail + length + 3 > this.words.length) this.makeRoom(length + 3);
    const { words, tail } = this;
    words[tail] = length;
    words[tail + 1] = state;
    for (let index = 0; index < length; index++) words[tail + 2 + index] = row[index];
    words[tail + 2 + length] = length;
    this.tail = tail + length + 3;
  }

  takeOldest(): number {
    const entry = this.head;
    this.head += this.words[entry] + 3;
    return this.read(entry);
  }

  takeNewest(): number {
    this.tail -= this.words[this.tail - 1] + 3;
    return this.read(this.tail);
  }

  /** Takes so many states into a queue of their own, which keeps their order and has no room to spare. */
  split(count: number, areNewest = false): RowQueue {
    const { words, head, tail } = this;
    for (let left = count; left > 0; left--) {
      if (areNewest) this.tail -= words[this.tail - 1] + 3;
      else this.head += words[this.head] + 3;
    }
    const part = areNewest ? words.slice(this.tail, tail) : words.slice(head, this.head);
    return Object.assign(new RowQueue(), { words: part, tail: part.length });
  }

  /** A copy of the row last taken. */
  copyRow(): Int32Array {
    return this.row.slice(0, this.length);
  }

  /** Where the newest state's row begins in `words`. */
  get newestRow(): number {
    return this.tail - this.words[this.tail - 1] - 1;
  }

  /** Takes that state, and leaves its row unread. */
  dropNewest(): number {
    this.tail = this.newestRow - 2;
    return this.words[this.tail + 1];
  }

  private read(entry: number): number {
    const { words } = this;
    const length = words[entry];
    if (length > this.row.length) this.row = withRoom(this.row, length);
    const { row } = this;
    for (let index = 0; index < length; index++) row[index] = words[entry + 2 + index];
    this.length = length;
    return words[entry + 1];
  }

  private makeRoom(more: number): void {
    this.words.copyWithin(0, this.head, this.tail);
    this.tail -= this.head;
    this.head = 0;
    this.words = withRoom(this.words, Math.ceil(1.5 * this.tail) + more);
  }
}
