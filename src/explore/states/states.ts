import type { Game } from "../../game/define-game.js";
import type { Fight } from "../../game/fight.js";
import type { Codec } from "../../state/rows/codec.js";
import { Endings, UNFINISHED } from "./endings.js";
import { KeyPages } from "./key-pages.js";
import { isSmallKey, type KeyReader, KeyRow, readKey } from "./keys.js";
import type { Room } from "./room.js";
import { RowTable } from "./row-table.js";

/** Some words: the first `length` of `row`. */
export interface Words {
  readonly row: Int32Array;
  readonly length: number;
}

/**
 * Tells fights apart, as the targets of a chain's edges. Finished fights are one if they end alike, and others if they
 * have the same key or, without keys, the same fields.
 */
export class States {
  readonly endings: Endings;
  usesKey = false;
  /** By saved row, or by the row of a key that has no page. */
  readonly table: RowTable;
  readonly pages: KeyPages;
  private readonly keyRow = new KeyRow();

  /** Without `keyOf`, keys are ignored. */
  constructor(
    game: Game,
    readonly codec: Codec,
    private readonly keyOf: KeyReader | undefined,
    readonly room: Room,
  ) {
    this.endings = new Endings(game);
    this.table = new RowTable(room);
    this.pages = new KeyPages(room);
  }

  get bytes(): number {
    return this.table.bytes + this.pages.bytes + this.endings.bytes;
  }

  /** Whether every position so far has had a key with a place in the `pages`, and keys are read as they are. */
  get isPaged(): boolean {
    return this.usesKey && this.table.size === 0 && this.keyOf === readKey;
  }

  /** The work of one path, with rows as long as the last, as measured. A key spares most saves, and a page the hashing. */
  get workPerPath(): number {
    return this.usesKey ? (this.table.size === 0 ? 1 : 1.5) + this.codec.length / 64 : workOfPath(this.codec.length);
  }

  /** The work that has gone into keeping rows, which is mostly waiting on memory. */
  get workToKeep(): number {
    return this.table.bytes / 8;
  }

  /** The fight's target. A new position is saved by the codec, and becomes the node `fresh`. */
  add(fight: Fight, remake: () => Fight, fresh: number): number {
    const ending = this.endings.of(fight);
    if (ending !== UNFINISHED) return ~ending;
    const { codec, keyOf } = this;
    if (keyOf === undefined || fight.key === undefined) {
      codec.save(fight, remake);
      return this.table.add(codec.row, codec.length, fresh);
    }
    return this.addKeyed(fight, remake, fresh, keyOf(fight));
  }

  /** The same, for an unfinished fight with this key. */
  addKeyed(fight: Fight, remake: () => Fight, fresh: number, key: number | string): number {
    const node = (isSmallKey(key) && this.pages.add(key, fresh)) || this.addKeyRow(key, fresh);
    if (node === fresh) {
      this.usesKey = true;
      this.codec.save(fight, remake);
    }
    return node;
  }

  /** The fight's target, unless it is a position that was never added. */
  find(fight: Fight): number | undefined {
    const ending = this.endings.of(fight);
    if (ending !== UNFINISHED) return ~ending;
    const key = fight.key === undefined ? undefined : this.keyOf?.(fight);
    const paged = isSmallKey(key) ? this.pages.get(key) : 0;
    if (paged !== 0) return paged;
    const identity = this.identify(fight);
    return identity && this.table.find(identity.row, identity.length);
  }

  /** What tells an unfinished fight from all others, until the next call. Nothing, if it holds something unfamiliar. */
  identify(fight: Fight): Words | undefined {
    if (this.keyOf !== undefined && fight.key !== undefined) return this.keyRow.write(this.keyOf(fight));
    return this.codec.trySave(fight) ? this.codec : undefined;
  }

  private addKeyRow(key: number | string, fresh: number): number {
    const { row, length } = this.keyRow.write(key);
    return this.table.add(row, length, fresh);
  }
}

/** That of a path whose row is saved and looked up. */
export function workOfPath(words: number): number {
  return 1.5 + words / 20;
}
