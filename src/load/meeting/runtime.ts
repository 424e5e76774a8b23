/** What a game's rewritten code calls, as `$$meeting`. With no listener, none of it changes anything. */
export class Meeting {
  /** Set only while the exact engine follows a path that might meet another. */
  on: Listener | undefined = undefined;
  /** Something in the game's files that can hide state from any meeting point. If so, they have none. */
  obstacle: string | undefined = undefined;
  /** Whether the game's code ever takes something out of a Map or a Set. */
  deletes = false;

  /** Passes on a closure that is an argument, and tells what it captures. */
  made<Closure extends object>(closure: Closure, captured: Variables | undefined): Closure {
    if (captured !== undefined) this.on?.made(closure, captured);
    return closure;
  }

  /** Passes on the callback of a list's method. */
  each(callback: Callback, site: ListSite | undefined): Callback {
    return site === undefined || this.on === undefined ? callback : this.on.each(callback, site);
  }

  areFrozen(...objects: unknown[]): boolean {
    return objects.every(Object.isFrozen);
  }

  /** Passes on what a `for…of` goes over. With its `text`, it must be iterable itself, and not by a method. */
  over(list: Iterable<unknown>, text?: string): Iterable<unknown> {
    // The JavaScript engine's own message would name this call, and not the list.
    if (text !== undefined && !Array.isArray(list) && !list?.[Symbol.iterator]) {
      throw new TypeError(`${text} is not iterable`);
    }
    return this.on === undefined ? list : this.on.over(list, text === undefined);
  }
}

/** How a rewritten function begins. The first in a function's text has that function's number, or 0. */
export const ENTERING = "$$meeting.on?.enter(";

/** Reads some variables as they are now. */
export type Variables = () => unknown[];

export type Callback = (this: unknown, ...args: unknown[]) => unknown;

export interface Listener {
  /** A call begins, of the function with this number. */
  enter(routine: number, self: unknown, args: unknown[], captured?: Variables): Call;
  /** Code may run that keeps state of its own, so the calls under way can meet no more. */
  blind(cause: string): void;
  made(closure: object, captured: Variables): void;
  each(callback: Callback, site: ListSite): Callback;
  over(list: Iterable<unknown>, isByMethod: boolean): Iterable<unknown>;
}

/** One call of a rewritten function. */
export interface Call {
  /** It has come to a meeting point. Whether to `meet` there. An expression of several draws `isBusy`. */
  hears(place: number, isBusy?: boolean): boolean;
  /** Reports all of the call's own that matters from here on. */
  meet(values: unknown[]): void;
  /** It is about to make a call, with nothing half worked out. Whether to `lend` its values. */
  lends(): boolean;
  /** Reports all of its own that matters after that call, whose paths can then meet those of any like it. */
  lend(place: number, callee: unknown, values: unknown[]): void;
  leave(result: unknown): void;
  /** A value for `meet`, of which only a part matters. */
  part(list: unknown, demand: Demand, tests?: Test[]): unknown;
  /** A value for `meet` that stands for how far a `for…of` has come, from what `over` gave. */
  cursor(passedOn: unknown): unknown;
  /** A value for `meet` that stands for what a `for…in` goes over. */
  keysOf(object: unknown): unknown;
}

/** A call of a list's method. Only `Array.from` tells its `source`. */
export interface ListSite {
  readonly place: number;
  readonly method: ListMethod;
  readonly demand: Demand;
  readonly tests?: Test[];
  readonly source?: unknown;
}

/** Where a list has these, nothing is asked of its members but whether they pass them. */
export type Test = (member: unknown) => unknown;

/** How much of a list the code to come can notice. Each notices more than the one before. */
export const Demand = {
  length: 0,
  /** What it holds, but not in what order. */
  members: 1,
  /** The same, provided that they are whole numbers. */
  numbers: 2,
  all: 3,
} as const;
export type Demand = (typeof Demand)[keyof typeof Demand];

export const LIST_METHODS = [
  "map",
  "flatMap",
  "filter",
  "reduce",
  "reduceRight",
  "forEach",
  "from",
  "some",
  "every",
  "find",
  "findIndex",
  "findLast",
  "findLastIndex",
] as const;
export type ListMethod = (typeof LIST_METHODS)[number];
