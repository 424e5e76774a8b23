// Values that stand in a key for only as much of a list as still matters.
import { Deck } from "../../dice/deck.js";
import { ListUse } from "../../load/meeting/runtime.js";
import { isPlainArray, isReference } from "../../state/kinds.js";

/** A list with only such uses as `load/meeting/list-uses.ts` allows. */
export class ListPart {
  /** How many of its members have been gone over. */
  passed = 0;

  constructor(
    readonly list: unknown,
    private readonly use: ListUse,
  ) {}

  /** What matters of the list, provided that nothing else leads to it. With no answer, all of it does. */
  summary(): unknown[] | undefined {
    const { list, use } = this;
    if (!isPlainArray(list)) return undefined;
    if (use === ListUse.length) return [list.length];
    if (use === ListUse.all) return list.some(isReference) ? undefined : list.slice(this.passed);
    if (list.every(isSmallInteger)) return list.toSorted((a, b) => a - b);
    const isAll = (type: string): boolean => list.every((member) => typeof member === type);
    return isAll("boolean") || (use === ListUse.members && isAll("string")) ? list.toSorted() : undefined;
  }
}

/** Takes the place of a list, a Map or a Set in a `for…of`, and counts its laps. */
export class Cursor extends ListPart {
  private members: Iterator<unknown> = [].values();

  /** Only where the list and the count say all that is to come. */
  static over(list: unknown, method: string | undefined): Cursor | undefined {
    const prototype = isReference(list) && Object.getPrototypeOf(list);
    if (method === undefined && (prototype === Deck.prototype || typeof list === "string")) {
      return new Cursor([...(list as Iterable<unknown>)], Symbol.iterator);
    }
    const isKnown = isPlainList(list) || prototype === Map.prototype || prototype === Set.prototype;
    return isKnown ? new Cursor(list, method ?? Symbol.iterator) : undefined;
  }

  private constructor(
    list: unknown,
    private readonly method: string | symbol,
  ) {
    super(list, ListUse.all);
  }

  [Symbol.iterator](): this {
    this.members = (this.list as Record<string | symbol, () => Iterator<unknown>>)[this.method]();
    this.passed = 0;
    return this;
  }

  readonly entries = (): this => this;
  readonly keys = this.entries;
  readonly values = this.entries;

  next(): IteratorResult<unknown> {
    this.passed++;
    return this.members.next();
  }

  /** A Map or a Set may have lost members, and only its iterator knows how many are left. A new one takes its place. */
  recounted(): this {
    if (Array.isArray(this.list)) return this;
    let passed = (this.list as Set<unknown>).size;
    while (!this.members.next().done) passed--;
    for (this[Symbol.iterator](); this.passed < passed; ) this.next();
    return this;
  }

  /** A loop that sees each member's index needs to know where it is. */
  override summary(): unknown[] | undefined {
    return this.method === Symbol.iterator ? super.summary() : undefined;
  }
}

export function isPlainList(value: unknown): value is unknown[] {
  return Array.isArray(value) && Object.getPrototypeOf(value) === Array.prototype;
}

/** No list of these that fits in a key has a sum too large to be exact. */
function isSmallInteger(value: unknown): value is number {
  return typeof value === "number" && Object.is(value, value | 0);
}
