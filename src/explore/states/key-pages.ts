import { withRoom } from "../../base/growth.js";

const PAGE_BITS = 7;
const PAGE = 1 << PAGE_BITS;
/** Pages are added only while about one place in this many is in use. */
const SPARSEST = 8;
const FREE_PAGES = 4096;

/**
 * A place for each small whole-number key, in pages of neighboring keys. A step changes a key but little, so
 * look-ups stay in memory that was just used; a hash table of millions of keys waits on memory at every one.
 */
export class KeyPages {
  /** The first page stays empty, and stands for every page that is missing. */
  private places = new Int32Array(PAGE);
  /** By the high bits of a key: where its page begins in `places`, or 0. */
  private directory = new Int32Array(16);
  private pages = 1;
  private isClosed = false;

  get bytes(): number {
    return 4 * (this.pages * PAGE + this.directory.length);
  }

  /** The key's state, or 0. The key must be from 0 to 2^31 - 1. */
  get(key: number): number {
    return this.places[this.pageOf(key) + (key & (PAGE - 1))];
  }

  /** False if the keys have proved too scattered for any more pages. Once refused, a key is always refused. */
  trySet(key: number, state: number): boolean {
    if (this.pageOf(key) === 0 && !this.addPage(key, state)) return false;
    this.places[this.pageOf(key) + (key & (PAGE - 1))] = state;
    return true;
  }

  private pageOf(key: number): number {
    return key >> PAGE_BITS < this.directory.length ? this.directory[key >> PAGE_BITS] : 0;
  }

  private addPage(key: number, states: number): boolean {
    this.isClosed ||= this.pages > FREE_PAGES + (SPARSEST * states) / PAGE;
    if (this.isClosed) return false;
    this.directory = withRoom(this.directory, (key >> PAGE_BITS) + 1);
    this.directory[key >> PAGE_BITS] = this.pages * PAGE;
    this.places = withRoom(this.places, ++this.pages * PAGE);
    return true;
  }
}
