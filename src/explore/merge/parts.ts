// Values that stand in a key for only as much of a list as still matters.
import { Deck } from "../../dice/deck.js";
import { Demand, type Test } from "../../load/meeting/runtime.js";
import { isReference } from "../../state/kinds.js";

const BY_TESTS = Symbol("These are verdicts, not members.");

export class Part {
  /** How many of its members have been gone over. */
  passed = 0;

  constructor(
    readonly list: unknown,
    private readonly demand: Demand,
    private readonly tests?: readonly Test[],
  ) {}

  /** What matters of the list, provided that nothing else leads to it. With no answer, all of it does. */
  summary(): unknown[] | undefined {
    const { list, demand, tests } = this;
    if (!isPlainList(list)) return undefined;
    if (demand === Demand.length) return [list.length];
    if (list.some(isReference) || Object.keys(list).length !== list.length) return undefined;
    if (demand === Demand.all) return list.slice(this.passed);
    if (tests !== undefined && list.every(Number.isFinite)) {
      const verdicts = list.map((member) => tests.reduce((bits, test) => 2 * bits + Number(Boolean(test(member))), 0));
      return [BY_TESTS, ...verdicts.sort((a, b) => a - b)];
    }
    if (list.every(Number.isSafeInteger)) return (list as number[]).toSorted((a, b) => a - b);
    const isAll = (type: string): boolean => list.every((member) => typeof member === type);
    return isAll("boolean") || (demand === Demand.members && isAll("string")) ? list.toSorted() : undefined;
  }
}

/** Takes a list's place in a `for…of`, and counts its laps. */
export class Cursor extends Part {
  /** Whether the loop sees each member's index. */
  isNumbered = false;

  /** Only where the list and the count say all that is to come. */
  static over(list: unknown, isByMethod: boolean, mayShrink: boolean): Cursor | undefined {
    if (list instanceof Deck && !isByMethod) return new Cursor([...list], Demand.all);
    const prototype = isReference(list) && Object.getPrototypeOf(list);
    const onlyGrows = !mayShrink && (prototype === Map.prototype || prototype === Set.prototype);
    const isKnown = isPlainList(list) || onlyGrows || (typeof list === "string" && !isByMethod);
    return isKnown ? new Cursor(list, Demand.all) : undefined;
  }

  [Symbol.iterator](): Iterator<unknown> {
    return this.counting((this.list as unknown[])[Symbol.iterator]());
  }

  values(): IterableIterator<unknown> {
    return this.counting((this.list as unknown[]).values());
  }

  keys(): IterableIterator<unknown> {
    this.isNumbered = true;
    return this.counting((this.list as unknown[]).keys());
  }

  entries(): IterableIterator<unknown> {
    this.isNumbered = true;
    return this.counting((this.list as unknown[]).entries());
  }

  override summary(): unknown[] | undefined {
    return this.isNumbered ? undefined : super.summary();
  }

  private counting(members: Iterator<unknown>): IterableIterator<unknown> {
    return new Counter(this, members);
  }
}

class Counter implements IterableIterator<unknown> {
  constructor(
    private readonly cursor: Cursor,
    private readonly members: Iterator<unknown>,
  ) {}

  next(): IteratorResult<unknown> {
    this.cursor.passed++;
    return this.members.next();
  }

  [Symbol.iterator](): this {
    return this;
  }
}

export function isPlainList(value: unknown): value is unknown[] {
  return Array.isArray(value) && Object.getPrototypeOf(value) === Array.prototype;
}
