import { getDouble } from "./doubles.js";
import { ATOM, INTEGER, type Layout, OBJECT, OTHER } from "./row-format.js";

/** Reads values from one row, making every object anew, so that nothing is left over from another state. */
export class RowReader {
  row: Int32Array = new Int32Array(0);
  at = 0;
  /** The objects made so far, kept only if the row refers to one twice. */
  made: object[] | undefined = undefined;
  /** By number. */
  readonly layouts: Layout[] = [];

  constructor(readonly atoms: readonly unknown[]) {}

  readFight(row: Int32Array): object {
    this.row = row;
    this.at = 2;
    this.made = row[0] === 0 ? undefined : [];
    const word = row[1];
    return (word & 3) === OBJECT ? this.layouts[word >> 2].load() : (this.decode(word) as object);
  }

  /** The words of each value in a fight's records, however deep, that is not itself a record. */
  partsOf(row: Int32Array): Int32Array[] {
    const parts: Int32Array[] = [];
    this.row = row;
    this.at = 1;
    this.made = undefined;
    for (let valuesLeft = 1; valuesLeft > 0; valuesLeft--) {
      const start = this.at;
      const word = this.take();
      const keys = (word & 3) === OBJECT ? this.layouts[word >> 2].plan?.keys : undefined;
      if (keys !== undefined) valuesLeft += keys.length;
      else {
        this.decode(word);
        parts.push(row.subarray(start, this.at));
      }
    }
    return parts;
  }

  take(): number {
    return this.row[this.at++];
  }

  read(): unknown {
    return this.decode(this.take());
  }

  decode(word: number): unknown {
    if ((word & 3) === INTEGER) return word >> 2;
    if ((word & 3) === ATOM) return this.atoms[word >> 2];
    if ((word & 3) === OBJECT) return this.layouts[word >> 2].load();
    if (word !== OTHER) return this.made?.[(word >> 2) - 1];
    this.at += 2;
    return getDouble(this.row, this.at - 2);
  }
}
