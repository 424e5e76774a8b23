import { FairfightError, quote } from "../../base/error.js";
import { withRoom } from "../../base/growth.js";
import type { Fight } from "../../game/fight.js";
import { gameFault } from "../../game/game-fault.js";
import type { Codec } from "./codec.js";
import { putDouble } from "./doubles.js";
import { KeyPages } from "./key-pages.js";
import { RowTable } from "./row-table.js";

// The first word of a key's row. A saved fight's is 0 or 1, and a 32-bit key is a row by itself.
const NUMBER_KEY = 2;
const TEXT_KEY = 3;

/** Numbers the unfinished fights. Two get one number if they have the same key or, without keys, the same row. */
export class StateIndex {
  usedKey = false;
  /** What tells the last fight given to `find` from all others: the first `length` words of this. */
  identity: Int32Array;
  /** -1 if that fight held something unfamiliar. */
  length = 0;
  private readonly table = new RowTable();
  private readonly pages = new KeyPages();
  private keyRow = new Int32Array(64);

  constructor(
    private readonly codec: Codec,
    private readonly trustsKey: boolean,
  ) {
    this.identity = this.keyRow;
    this.table.reserveId();
  }

  get bytes(): number {
    return this.table.bytes + this.pages.bytes;
  }

  /** The fight's number. If it is new, that is the highest so far, and the codec holds its row. */
  add(fight: Fight, remake: () => Fight): number {
    if (!this.trustsKey || fight.key === undefined) return this.addByRow(fight, remake);
    const key = keyOf(fight);
    return (isPageable(key) && this.pages.get(key)) || this.addByKey(fight, key, remake);
  }

  /** The fight's number, or -1. */
  find(fight: Fight): number {
    const { codec, table, pages } = this;
    if (!this.trustsKey || fight.key === undefined) {
      this.length = codec.trySave(fight) ? codec.length : -1;
      this.identity = codec.row;
      return this.length < 0 ? -1 : table.find(this.identity, this.length);
    }
    const key = keyOf(fight);
    this.writeKey(fight, key);
    this.identity = this.keyRow;
    return (isPageable(key) && pages.get(key)) || table.find(this.identity, this.length);
  }

  private addByRow(fight: Fight, remake: () => Fight): number {
    this.codec.save(fight, remake);
    return this.table.add(this.codec.row, this.codec.length);
  }

  private addByKey(fight: Fight, key: unknown, remake: () => Fight): number {
    const { table } = this;
    const next = table.size;
    if (isPageable(key) && this.pages.trySet(key, next)) table.reserveId();
    else {
      this.writeKey(fight, key);
      const state = table.add(this.keyRow, this.length);
      if (state < next) return state;
    }
    this.usedKey = true;
    this.codec.save(fight, remake);
    return next;
  }

  /** A state's row, if no key was used. */
  savedRow(state: number): Int32Array {
    return this.table.row(state);
  }

  private writeKey(fight: Fight, key: unknown): void {
    if (typeof key === "string") {
      this.length = 2 + Math.ceil(key.length / 2);
      const row = withRoom(this.keyRow, this.length);
      row[0] = TEXT_KEY;
      row[1] = key.length;
      for (let at = 0; at < key.length; at += 2) {
        row[2 + (at >> 1)] = key.charCodeAt(at) | (at + 1 < key.length ? key.charCodeAt(at + 1) << 16 : 0);
      }
      this.keyRow = row;
    } else if (typeof key !== "number" || Number.isNaN(key)) {
      const trace = { source: String(fight.key) };
      throw new FairfightError(`key() must return a number or a string, not ${quote(key)}.`, { trace });
    } else if ((key | 0) === key) {
      this.keyRow[0] = key;
      this.length = 1;
    } else {
      this.keyRow[0] = NUMBER_KEY;
      putDouble(this.keyRow, 1, key);
      this.length = 3;
    }
  }
}

function isPageable(key: unknown): key is number {
  return typeof key === "number" && (key & 0x7fffffff) === key;
}

function keyOf(fight: Fight): unknown {
  try {
    return fight.key?.();
  } catch (thrown) {
    throw gameFault(thrown);
  }
}
