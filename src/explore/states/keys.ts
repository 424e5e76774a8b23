import { FairfightError, quote } from "../../base/error.js";
import { withRoom } from "../../base/growth.js";
import type { Fight } from "../../game/fight.js";
import { gameFault } from "../../game/game-fault.js";
import { putDouble } from "../../state/rows/doubles.js";

export type KeyReader = (fight: Fight) => number | string;

export function readKey(fight: Fight): number | string {
  let key: unknown;
  try {
    key = fight.key?.();
  } catch (thrown) {
    throw gameFault(thrown);
  }
  if (typeof key === "number" ? !Number.isNaN(key) : typeof key === "string") return key as number | string;
  const trace = { source: String(fight.key) };
  throw new FairfightError(`key() must return a number or a string, not ${quote(key)}.`, { trace });
}

/** A whole number from 0 to 2^31 - 1. */
export function isSmallKey(key: unknown): key is number {
  return typeof key === "number" && (key & 0x7fffffff) === key;
}

// The first word of a key's row. A saved fight's is 0 or 1, and a 32-bit key is a row by itself.
const NUMBER_KEY = 2;
const TEXT_KEY = 3;

/** A key as the first `length` words of a row. */
export class KeyRow {
  row = new Int32Array(64);
  length = 0;

  write(key: number | string): this {
    if (typeof key === "string") {
      this.length = 2 + Math.ceil(key.length / 2);
      const row = withRoom(this.row, this.length);
      row[0] = TEXT_KEY;
      row[1] = key.length;
      for (let at = 0; at < key.length; at += 2) {
        row[2 + (at >> 1)] = key.charCodeAt(at) | (at + 1 < key.length ? key.charCodeAt(at + 1) << 16 : 0);
      }
      this.row = row;
    } else if ((key | 0) === key) {
      this.row[0] = key;
      this.length = 1;
    } else {
      this.row[0] = NUMBER_KEY;
      putDouble(this.row, 1, key);
      this.length = 3;
    }
    return this;
  }
}
