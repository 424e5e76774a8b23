import { isReference } from "../../state/kinds.js";

/** What a game's rewritten code calls, as `$$meeting`. With no listener, none of it changes anything. */
export class Meeting {
  /** Set only while the exact engine follows a path that might meet another. */
  on: Listener | undefined = undefined;
  /** Set only while the exact engine takes every path of a step. */
  faces: Faces | undefined = undefined;
  /** Set only while it takes those of a wide step. */
  calls: Calls | undefined = undefined;

  /** An `obstacle` is something in the game's files that can hide state from any meeting point. If so, they have none. */
  constructor(public obstacle?: string) {}

  /** Passes on a closure that is an argument, and tells what it captures. */
  made<Closure extends object>(closure: Closure, captured: Variables | undefined): Closure {
    if (captured !== undefined) this.on?.made(closure, captured);
    return closure;
  }

  /** Passes on a function's result. */
  leave(call: Call | undefined, result: unknown): unknown {
    call?.leave(result);
    return result;
  }

  /** Passes on what a `for…of` goes over, or what a `method` that may be a list's is called on. */
  over(list: unknown, text: string, method?: string, use?: ListUse): unknown {
    // The JavaScript engine's own message would name this call, and not the game's `text`.
    if (!Array.isArray(list) && !((method ?? Symbol.iterator) in Object(list))) {
      if (method === undefined) throw new TypeError(`${text} is not iterable`);
      if (list !== undefined && list !== null) throw new TypeError(`${text}.${method} is not a function`);
    }
    return this.on === undefined ? list : this.on.over(list, method, use);
  }

  arePrimitive(values: unknown[]): boolean {
    return !values.some(isReference);
  }

  /** Whether a property is undefined and always will be. No getter is run to find out. */
  lacks(object: unknown, key: string): boolean {
    const property = Object.getOwnPropertyDescriptor(object ?? {}, key);
    return property?.writable === false && !property.configurable && property.value === undefined;
  }
}

/** Reads some variables as they are now. */
export type Variables = () => unknown[];

/** The fields of `this` that are about to be set without being read, and all that are used until then. */
export interface Overwrites {
  readonly dead: readonly string[];
  readonly used: readonly string[];
}

export interface Listener {
  /** Whether to `enter` a call of the function with this number. If not, it has been counted. */
  follows(routine: number): boolean;
  /** A call begins, of the function with this number, or 0 for a list's method. */
  enter(routine: number, self: unknown, args: unknown[], captured?: Variables, isStep?: boolean): Call;
  /** Code may run that keeps state of its own, so the calls under way can meet no more. */
  blind(cause: string): void;
  made(closure: object, captured: Variables): void;
  /** Gives the list, or a stand-in that does the same and counts its laps. `use` is that of the method's result. */
  over(list: unknown, method?: string, use?: ListUse): unknown;
}

/** Gives all that the game will learn of a roll, if it shows this face. */
export type Reader = (face: number) => unknown[];

export interface Faces {
  /** Makes the roll at a `site`, or declines. `call` gives what the method is called on, and its arguments. */
  roll(site: number, method: string, call: () => unknown[], read: Reader | undefined): number | undefined;
  /** The same, quickly, if this path has been here before. */
  rollAgain(): number | undefined;
  /** Code that may change something is about to run. Whether it must not, as it is only being tried. */
  refuses(): boolean;
}

export interface Calls {
  /** Whether to ask `knows` about the function with this number. */
  mayKnow(routine: number): boolean;
  /** Whether it has drawn this call's `result`, so that the function need not run. `named` is what its name stands for. */
  knows(
    routine: number,
    named: unknown,
    self: unknown,
    args: unknown[],
    usesSelf: boolean,
    captured?: Variables,
  ): boolean;
  readonly result: unknown;
}

/** Whether this is the function with that number. A method's name may stand for one that overrides it. */
export function isRoutine(value: unknown, routine: number): value is (...args: unknown[]) => unknown {
  return (
    typeof value === "function" && /\$\$meeting\.calls\?\.mayKnow\((\d+)/.exec(String(value))?.[1] === `${routine}`
  );
}

/** One call of a rewritten function. */
export interface Call {
  /** It has come to a meeting point. Whether to `meet` there. */
  isAt(place: number): boolean;
  /** Reports all of the call's own that matters from here on. */
  meet(values: unknown[], overwrites?: Overwrites): void;
  /** Whether to return at once, as the rest of this path is known. */
  isOver(): boolean;
  leave(result: unknown): void;
  /** A value for `meet` that, if it is a list, has only this use. */
  part(list: unknown, use: ListUse): unknown;
  /** A value for `meet` that stands for how far a `for…of` has come, from what `over` gave. */
  cursor(passedOn: unknown): unknown;
  /** A value for `meet` that stands for what a `for…in` goes over. */
  keysOf(object: unknown): unknown;
}

/** How much of a list the code to come can notice. Each notices more than the one before. */
export const ListUse = {
  length: 0,
  /** What it holds, but not in what order. */
  members: 1,
  /** The same, provided that they are whole numbers. */
  numbers: 2,
  all: 3,
} as const;
export type ListUse = (typeof ListUse)[keyof typeof ListUse];

/** The methods of a list that call back once for each member, and `Array.from`. */
export const LIST_METHODS = [
  ...["from", "map", "flatMap", "filter", "reduce", "reduceRight", "forEach"],
  ...["some", "every", "find", "findIndex", "findLast", "findLastIndex"],
];
