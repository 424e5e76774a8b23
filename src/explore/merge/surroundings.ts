import { ReplayDice } from "../../dice/replay-dice.js";
import type { Variables } from "../../load/meeting/runtime.js";

/** Some variables, as if they were an object's fields. */
export class Cells {
  constructor(readonly read: Variables) {}
}

interface Snapshot {
  readonly object: object;
  readonly contents: readonly unknown[];
  /** Whether its fields can be read as they are, with no getter to run. */
  readonly isPlain: boolean;
}

/**
 * What is there before a path begins and stays after it: the game's module variables, its closures' and the objects
 * that fights share. Nearly all of it never changes, so a key names it by number. The rest is found by watching.
 */
export class Surroundings {
  readonly numbers = new Map<object, number>();
  /** Those that have been seen to change. Every key holds their contents. */
  readonly changing: object[] = [];
  /** Something here whose contents can't be read, so that no paths can meet. */
  obstacle: string | undefined = undefined;
  private watched: Snapshot[] = [];

  get size(): number {
    return this.watched.length;
  }

  /** Takes in a value, with all that it reaches. */
  adopt(value: unknown): void {
    for (const pending = [value]; pending.length > 0; ) {
      const object = pending.pop();
      if (!isReference(object) || this.numbers.has(object)) continue;
      this.numbers.set(object, this.numbers.size);
      if (object instanceof ReplayDice) continue;
      const contents = contentsOf(object);
      if (contents === undefined) this.obstacle ??= kindOf(object);
      else {
        for (const each of contents) pending.push(each);
        const isRecord = ["an Object", "a Function"].includes(kindOf(object)) && !(object instanceof Cells);
        if (isRecord && Object.isFrozen(object)) continue;
        this.watched.push({ object, contents, isPlain: isRecord && hasOnlyFields(object) });
      }
    }
  }

  /** Moves whatever has changed to `changing`. */
  watch(): void {
    const { watched } = this;
    for (let index = watched.length - 1; index >= 0; index--) {
      if (isUnchanged(watched[index])) continue;
      this.changing.push(watched[index].object);
      watched.splice(index, 1);
    }
  }
}

/** All that an object holds, with the names of its properties. There is no answer for a kind with hidden parts. */
export function contentsOf(object: object): unknown[] | undefined {
  if (object instanceof Cells) return readCells(object);
  if (ArrayBuffer.isView(object)) return object instanceof DataView ? undefined : Array.from(object as Uint8Array);
  const properties = Object.keys(object).flatMap((key) => [key, fieldOf(object, key)]);
  if (Array.isArray(object)) return [object.length, ...properties];
  if (object instanceof Map) return [object.size, ...[...object].flat(), ...properties];
  if (object instanceof Set) return [object.size, ...object, ...properties];
  if (object instanceof RegExp) return [String(object), object.lastIndex, ...properties];
  if (object instanceof Date) return [object.getTime(), ...properties];
  return typeof object === "function" || kindOf(object) === "an Object" ? properties : undefined;
}

/** An own property's value, or the getter that stands for it. */
export function fieldOf(object: object, key: string): unknown {
  const property = Object.getOwnPropertyDescriptor(object, key);
  return property?.get ?? property?.set ?? property?.value;
}

export function isField(object: object, key: string): boolean {
  return "value" in (Object.getOwnPropertyDescriptor(object, key) ?? {});
}

/** Such as "a Map" or "an Array Iterator". */
export function kindOf(object: object): string {
  const kind = Object.prototype.toString.call(object).slice("[object ".length, -1);
  return `${/^[AEIOU]/.test(kind) ? "an" : "a"} ${kind}`;
}

export function isReference(value: unknown): value is object {
  return typeof value === "function" || (typeof value === "object" && value !== null);
}

/** A variable can't be read above its `let` or `const`. */
function readCells({ read }: Cells): unknown[] | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

function hasOnlyFields(object: object): boolean {
  for (const key in object) if (!isField(object, key)) return false;
  return true;
}

/** This runs for every key, so the common kinds are compared where they lie. */
function isUnchanged({ object, contents, isPlain }: Snapshot): boolean {
  let at = 0;
  if (isPlain) {
    for (const key in object) {
      if (key !== contents[at++] || !Object.is((object as Record<string, unknown>)[key], contents[at++])) return false;
    }
    return at === contents.length;
  }
  if (Array.isArray(object) && object.length > 0 && contents.length === 1 + 2 * object.length) {
    while (at < object.length && Object.is(object[at], contents[2 + 2 * at])) at++;
    if (at === contents[0]) return true;
  }
  const now = contentsOf(object);
  return now?.length === contents.length && now.every((value, index) => Object.is(value, contents[index]));
}
