import type { Trace } from "../base/error.js";
import { isReference, kindOf, tagOf } from "./kinds.js";
import { privateMemberOf } from "./private-members.js";
import { SavedObject } from "./snapshot.js";

/** The variable or the field by which something outside a fight was found. */
export interface Origin {
  readonly name: string;
  readonly trace?: Trace;
  /** It came with the game's files, and so outlives any fight. */
  readonly isLasting: boolean;
}

/** Something outside a fight that changes. */
export interface Change {
  readonly origin: Origin;
  /** An object, or a `Variable`. */
  readonly holder: object;
}

/** One that some function assigns to. */
export class Variable {
  constructor(readonly read: () => unknown) {}
}

/** What a loaded file tells of each variable that it exposes. */
export type VariableFacts = [name: string, stack: string, isAssigned: boolean];

/**
 * Watches all that a game keeps outside its fights' fields: its files' variables, its closures', the objects that
 * fights share, and whatever those reach. In most games none of it ever changes. A loaded game calls it as `$$watcher`.
 */
export class Watcher {
  /** A closure notes this when it is made. If it runs at a later one, it is outside that step, and exposes itself. */
  clock = 0;
  /** Every object found, in the order found. */
  readonly numbers = new Map<object, number>();
  /** Those found as the files loaded, which are the same in every copy and on every thread. */
  constants: ReadonlySet<object> = new Set();
  /** About what a `glance` costs, in objects. */
  size = 0;
  changes: Change[] = [];
  /** The objects whose contents can't be read, each named as in "a WeakMap". */
  opaque: { origin: Origin; what: string }[] = [];
  /** Some of the game's code can keep state where none of this reaches. */
  isBlind = false;
  private watched: { origin: Origin; saved: SavedObject }[] = [];
  private fleeting: object[] = [];
  private objectsFound = 0;

  /** What `isOurs`, such as a game's definition, is passed over. */
  constructor(private readonly isOurs: (object: object) => boolean = () => false) {}

  /** Call it once the game's files have run. */
  finishLoading(): void {
    this.constants = new Set(this.numbers.keys());
    this.size = this.watched.length;
    this.tick();
  }

  /** Whether there is, or may be, state outside the fight. With `isLasting`, only what outlives the fight counts. */
  suspects(isLasting = false): boolean {
    this.look();
    return this.isBlind || [...this.changes, ...this.opaque].some(({ origin }) => origin.isLasting || !isLasting);
  }

  /** Whatever closures exist now are outside the steps to come. */
  tick(): void {
    this.clock++;
  }

  /** Takes in a file's variables, or those of a closure that was made at `madeAt`. Gives a time that never comes. */
  expose(madeAt: number, facts: string, readers: (() => unknown)[]): number {
    for (const [at, [name, stack, isAssigned]] of (JSON.parse(facts) as VariableFacts[]).entries()) {
      const origin = { name, trace: { stack }, isLasting: madeAt === 0 };
      const variable = new Variable(() => readIfSet(readers[at]));
      if (isAssigned) this.changes.push({ origin, holder: variable });
      this.adopt(variable.read(), origin);
    }
    return Number.POSITIVE_INFINITY;
  }

  /** Takes in a value, with all that it reaches. */
  adopt(value: unknown, origin: Origin): void {
    for (const pending = [value]; pending.length > 0; ) {
      const object = pending.pop();
      if (!isReference(object) || this.numbers.has(object)) continue;
      this.numbers.set(object, this.objectsFound++);
      if (!origin.isLasting) this.fleeting.push(object);
      const { name } = kindOf(object);
      if (name === "apparatus" || this.isOurs(object)) continue;
      const what = name === "opaque" ? withArticle(tagOf(object)) : name === "record" && privateMemberOf(object);
      if (what) this.opaque.push({ origin, what });
      const saved = new SavedObject(object);
      for (const held of [...saved.members, ...saved.values]) pending.push(held);
      if (!Object.isFrozen(object) || name === "map" || name === "set") this.watched.push({ origin, saved });
    }
  }

  /** Adds whatever has changed to `changes`. */
  look(): void {
    this.collect((saved) => saved.hasChanged());
  }

  /** The same, quickly enough to be done within a step. */
  glance(): void {
    this.collect(seemsChanged);
  }

  /** Forgets what belonged to the fights so far. */
  forgetFights(): void {
    const lasts = ({ origin }: { origin: Origin }): boolean => origin.isLasting;
    for (const object of this.fleeting.splice(0)) this.numbers.delete(object);
    [this.watched, this.changes, this.opaque] = [
      this.watched.filter(lasts),
      this.changes.filter(lasts),
      this.opaque.filter(lasts),
    ];
  }

  private collect(differs: (saved: SavedObject) => boolean): void {
    const { watched } = this;
    for (let at = 0; at < watched.length; at++) {
      if (!differs(watched[at].saved)) continue;
      const [{ origin, saved }] = watched.splice(at--, 1);
      this.changes.push({ origin, holder: saved.object });
    }
  }
}

export function namesOf(origins: readonly Origin[]): string {
  return [...new Set(origins.map(({ name }) => name))].join(" or ");
}

function seemsChanged(saved: SavedObject): boolean {
  return saved.seemsChanged();
}

/** A variable can't be read above its `let` or `const`. */
function readIfSet(read: () => unknown): unknown {
  try {
    return read();
  } catch {
    return undefined;
  }
}

export function withArticle(noun: string): string {
  return `${/^[AEIOU]/.test(noun) ? "an" : "a"} ${noun}`;
}
