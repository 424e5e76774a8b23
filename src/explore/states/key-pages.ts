import { withRoom } from "../../base/growth.js";
import type { Room } from "./room.js";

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

  constructor(private readonly room: Room) {}

  get bytes(): number {
    return 4 * (this.pages * PAGE + this.directory.length);
  }

  /** The key's node, or 0. */
  get(key: number): number {
    return this.places[this.pageOf(key) + (key & (PAGE - 1))];
  }

  /** The key's node; a new key is given `fresh`. Always 0 for a key that came after they proved too scattered. */
  add(key: number, fresh: number): number {
    const page = this.pageOf(key) || this.addPage(key, fresh);
    if (page === 0) return 0;
    const place = page + (key & (PAGE - 1));
    this.places[place] ||= fresh;
    return this.places[place];
  }

  private pageOf(key: number): number {
    return key >> PAGE_BITS < this.directory.length ? this.directory[key >> PAGE_BITS] : 0;
  }

  private addPage(key: number, nodes: number): number {
    this.isClosed ||= this.pages > FREE_PAGES + (SPARSEST * nodes) / PAGE;
    if (this.isClosed) return 0;
    const page = PAGE * this.pages++;
    this.directory = withRoom(this.directory, (key >> PAGE_BITS) + 1);
    this.directory[key >> PAGE_BITS] = page;
    this.places = this.room.grow(this.places, page + PAGE);
    return page;
  }
}
