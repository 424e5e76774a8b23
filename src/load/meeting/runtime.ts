/** What a game's rewritten code calls, as `$$meeting`. With no listener, none of it changes anything. */
export class Meeting {
  /** Set only while the exact engine follows a path that might meet another. */
  on: Listener | undefined = undefined;
  /** Numbers the scopes that closures are made in, so that those made before a path can be told from its own. */
  scopes = 0;
  /** Each file's variables. */
  readonly modules: Variables[] = [];
  /** Something in the game's files that can hide state from any meeting point. If so, they have none. */
  obstacle: string | undefined = undefined;
  /** Whether the game's code ever takes something out of a Map or a Set. */
  deletes = false;

  /** Passes on a closure that is an argument, and tells what it captures. */
  made<Closure extends object>(closure: Closure, captured: Variables | undefined): Closure {
    if (captured !== undefined) this.on?.made(closure, captured);
    return closure;
  }

  /** Passes on the callback of a list's method. Only `Array.from` needs its `source`. */
  each(callback: Callback, method: ListMethod, demand: Demand, source?: unknown): Callback {
    return this.on === undefined ? callback : this.on.each(callback, method, demand, source);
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

/** Reads some variables as they are now. */
export type Variables = () => unknown[];

export type Callback = (this: unknown, ...args: unknown[]) => unknown;

export interface Listener {
  /** A call begins, with its `this` and arguments. */
  enter(values: unknown[], captured?: Variables): Call;
  /** The same, for a method named `step`. */
  enterStep(self: unknown, values: unknown[], captured?: Variables): Call;
  /** A closure runs. If it `isMethod` of a class, whoever can call it holds no sign of it. */
  uses(scope: number, closure: number, captured: Variables, isMethod?: boolean): void;
  /** Code may run that keeps state of its own, so the calls under way can meet no more. */
  blind(cause: string): void;
  made(closure: object, captured: Variables): void;
  each(callback: Callback, method: ListMethod, demand: Demand, source: unknown): Callback;
  over(list: Iterable<unknown>, isByMethod: boolean): Iterable<unknown>;
}

/** One call of a rewritten function. */
export interface Call {
  /** It has come to a meeting point. Whether to `meet` there. An expression of several draws `isBusy`. */
  hears(place: number, isBusy?: boolean): boolean;
  /** Reports all of the call's own that matters from here on. */
  meet(values: unknown[]): void;
  leave(result: unknown): void;
  /** A value for `meet`, of which only a part matters. */
  part(list: unknown, demand: Demand): unknown;
  /** A value for `meet` that stands for how far a `for…of` has come, from what `over` gave. */
  cursor(passedOn: unknown): unknown;
  /** A value for `meet` that stands for what a `for…in` goes over. */
  keysOf(object: unknown): unknown;
}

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
