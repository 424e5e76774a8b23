import { withRoom } from "../../base/growth.js";
import { RowTable } from "../states/row-table.js";
import { Junction, type Target } from "./junctions.js";
import type { KeyWriter } from "./key-writer.js";

/** Forgetting keys costs only time, so they may take no more than this, and the less unless they are paying. */
const MOST_BYTES = 400e6;
const BYTES_ON_TRUST = 25e6;
/** Keys and nodes are worth their memory while at least one in so many is come to again from another position. */
const KEYS_PER_REUSE = 200;

/** The meeting points whose keys hold the whole fight, so that paths from different positions can share them. */
export class SharedJunctions {
  /** The junctions made for them so far. */
  made = 0;
  private keys = new RowTable();
  /** By key: its node in the chain, or 0. */
  private nodes = new Int32Array(64);
  /** By key: its junction, in the action being followed. */
  private junctions = new Map<number, Junction>();
  private reuses = 0;
  private isTrusted = true;

  constructor(private readonly writer: KeyWriter) {}

  get bytes(): number {
    return this.keys.bytes + 4 * this.keys.size;
  }

  /**
   * Whether to give nodes to new keys, which took this many paths each to follow. If not, they are still noted, to see
   * whether that changes.
   */
  areWanted(paths: number): boolean {
    return this.isTrusted || this.arePaying || paths > KEYS_PER_REUSE;
  }

  get areUsed(): boolean {
    return this.keys.size > 0;
  }

  /** Whether paths come to known keys more often than to new ones. */
  get areMostlyReused(): boolean {
    return this.reuses > this.keys.size;
  }

  private get arePaying(): boolean {
    return KEYS_PER_REUSE * this.reuses > this.keys.size;
  }

  beginAction(): void {
    // A cleared Map's old table leads to its new one, which would keep every junction from the garbage collector.
    this.junctions = new Map();
    if (this.bytes < (this.arePaying ? MOST_BYTES : BYTES_ON_TRUST)) return;
    this.isTrusted = this.arePaying;
    this.reuses = 0;
    this.keys = new RowTable();
    this.nodes = new Int32Array(64);
    this.writer.forget();
  }

  /** The node or the junction that a key leads to, which may be a new one. */
  find(row: Int32Array, length: number): Target {
    const known = this.keys.size;
    const key = this.keys.add(row, length);
    let target: Target | undefined = this.junctions.get(key);
    if (target !== undefined) return target;
    if (key < known) this.reuses++;
    else this.nodes = withRoom(this.nodes, key + 1);
    if (this.nodes[key] !== 0) return this.nodes[key];
    this.made++;
    target = new Junction();
    target.sharedKey = key;
    this.junctions.set(key, target);
    return target;
  }

  keep({ sharedKey }: Junction, node: number): void {
    this.nodes[sharedKey] = node;
  }
}
