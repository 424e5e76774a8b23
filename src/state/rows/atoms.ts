import { isObject } from "../../base/collections.js";
import { outOfReach } from "../../base/out-of-reach.js";
import { isReference } from "../kinds.js";
import { Watcher } from "../watcher.js";
import { ATOM } from "./row-format.js";

/** Atoms live on the JavaScript heap, which is far smaller than memory and fatal to fill. */
const MOST_BYTES = 100e6;
const BYTES_PER_ATOM = 80;

const SHARED = { name: "An object that all fights share", isLasting: false };

/**
 * The values that a row holds by number. Objects that all fights share, such as the rules or a table of weapons,
 * are atoms too: they are never copied, so `weapon === AXE` stays true.
 */
export class Atoms {
  readonly values: unknown[] = [];
  private readonly words = new Map<unknown, number>();
  private readonly kin = new Map<object | null, { hasAtoms: boolean }>();
  private bytes = 0;
  /** While false, a text that is new is as unfamiliar as a new kind of object. */
  isOpen = true;

  /** All that the watcher has found in the game's files is shared. It is told of whatever else proves to be. */
  constructor(private readonly watcher = new Watcher()) {
    for (const value of [undefined, false, true, ...watcher.constants]) this.number(value);
  }

  get isFull(): boolean {
    return this.bytes > MOST_BYTES;
  }

  /** The word that stands for the value, if it is an atom. */
  find(value: unknown): number | undefined {
    return this.words.get(value);
  }

  /** A flag for the objects with one prototype. While it is off, none of them needs looking up. */
  kinOf(prototype: object | null): { hasAtoms: boolean } {
    const kin = this.kin.get(prototype) ?? { hasAtoms: false };
    this.kin.set(prototype, kin);
    return kin;
  }

  add(value: unknown): number {
    this.bytes += BYTES_PER_ATOM + (typeof value === "string" ? value.length : 0);
    if (this.bytes > 2 * MOST_BYTES)
      throw outOfReach("The fight's fields hold too many different texts to solve exactly.");
    if (isReference(value)) {
      this.watcher.adopt(value, SHARED);
      this.watcher.tick();
    }
    return this.number(value);
  }

  private number(value: unknown): number {
    const word = (this.values.length << 2) | ATOM;
    this.values.push(value);
    this.words.set(value, word);
    if (isObject(value)) {
      this.kinOf(Array.isArray(value) ? Array.prototype : Object.getPrototypeOf(value)).hasAtoms = true;
    }
    return word;
  }
}
