import type { Fight } from "../../game/fight.js";
import type { Call, Callback, Demand, Listener, ListSite, Test, Variables } from "../../load/meeting/runtime.js";
import { Variable } from "../../state/watcher.js";
import { reportingLaps } from "./list-methods.js";
import { Cursor, Part } from "./parts.js";
import { numberOf, type Sight } from "./sight.js";

/**
 * One call, the same on every path that has the same rolls before it. Its callers' variables and half-done
 * expressions are then the same too, and needn't be seen.
 */
export interface CallName {
  /** It is the path's call with this number, counting from 1. */
  readonly ordinal: number;
  readonly name: number;
  /** How many of the surroundings were known to change when its loan was last found to show all. */
  loanSeenAt: number;
}

/** What a call hands to the one that it is about to make. */
interface Loan {
  /** A function, or the place of a list's method. */
  callee: unknown;
  values: readonly unknown[];
  readonly closures: object[];
}

/** The name of `step`'s own call, which is the same from any position. */
const STEP = -1;
const NAMELESS = 0;
/** No place in a game's text has this number. */
const RETURN = 0;
const NOTHING: readonly never[] = [];
const NO_CLOSURES: ReadonlyMap<object, Variables> = new Map();

/** Follows the calls of a rewritten game along one path, and writes a key at each meeting point. */
export class Calls implements Listener {
  /** Until the path's newest draw, its meeting points are ones that an earlier path has dealt with. */
  isAudible = false;
  /** The meeting point last passed. */
  place = 0;
  /** What last kept paths from meeting. */
  obstacle: string | undefined = undefined;
  /** The effort of writing keys, in words. */
  words = 0;
  /** The innermost call under way, or one that it has made. */
  current: Frame | undefined = undefined;
  /** The calls up to this ordinal may have missed a change. */
  lastBlind = 0;
  loan: Loan | undefined = undefined;
  private fight: Fight | undefined = undefined;
  private hasStepped = false;
  private count = 0;
  private named: readonly CallName[] = NOTHING;
  private nextNamed = 0;
  private namesGiven = 0;
  private closures: Map<object, Variables> | undefined = undefined;

  /** `onKey` finds the key in `sight.keys`. One that `isWhole` holds the fight and every call under way. */
  constructor(
    private readonly sight: Sight,
    private readonly onKey: (isWhole: boolean) => void,
  ) {}

  /** Whether a call has begun since the draw that this path set out from. */
  get isInNewCall(): boolean {
    return this.current?.name === NAMELESS;
  }

  /** Begins a path, on which only the `named` calls and `step`'s own can meet. It will step the `fight`. */
  begin(named: readonly CallName[], fight: Fight | undefined): void {
    this.fight = fight;
    this.named = named;
    this.count = this.nextNamed = this.lastBlind = this.place = 0;
    this.current = this.closures = this.loan = undefined;
    this.isAudible = this.hasStepped = false;
  }

  /** Names the calls under way, outermost first. */
  nameAll(): readonly CallName[] {
    const names: CallName[] = [];
    for (let call = this.current; call !== undefined && call.name !== STEP; call = call.caller) {
      const { ordinal } = call;
      names.push(
        this.named.find((known) => known.ordinal === ordinal) ?? { ordinal, name: ++this.namesGiven, loanSeenAt: -1 },
      );
    }
    return names.length === 0 ? NOTHING : names.reverse();
  }

  /** Whether the next call to begin is one that can meet. */
  get expectsNamed(): boolean {
    return this.nextNamed < this.named.length && this.named[this.nextNamed].ordinal === this.count + 1;
  }

  enter(routine: number, self: unknown, args: unknown[], captured?: Variables): Frame {
    const { fight, loan } = this;
    const isStep = fight !== undefined && self === fight && !this.hasStepped && numberOf(fight.step) === routine;
    const name = isStep ? STEP : this.expectsNamed ? this.named[this.nextNamed++].name : NAMELESS;
    const call = new Frame(this, ++this.count, name, self, captured);
    this.current = call;
    this.loan = undefined;
    if (isStep) {
      this.hasStepped = true;
      call.above = NOTHING;
    } else if (name !== NAMELESS && !(loan !== undefined && this.borrow(call, routine, args, loan)))
      this.pin(call, args);
    return call;
  }

  blind(cause: string): void {
    this.obstacle = cause;
    this.lastBlind = this.count;
    this.loan = undefined;
  }

  made(closure: object, captured: Variables): void {
    this.closures ??= new Map();
    this.closures.set(closure, captured);
    this.loan?.closures.push(closure);
  }

  each(callback: Callback, site: ListSite): Callback {
    return typeof callback === "function" ? reportingLaps(this, callback, site) : callback;
  }

  over(list: Iterable<unknown>, isByMethod: boolean): Iterable<unknown> {
    return Cursor.over(list, isByMethod, this.sight.meeting.deletes) ?? list;
  }

  /** The key says where the call is, and holds all that it could have changed or may yet read. */
  meet(call: Frame, place: number, values: readonly unknown[]): void {
    if (this.writeKey(call, place, values)) this.onKey(call.above !== undefined);
  }

  private writeKey(call: Frame, place: number, values: readonly unknown[]): boolean {
    const { keys, watcher } = this.sight;
    const { above } = call;
    this.watch();
    if (above === undefined && call.changesKnown !== watcher.changes.length) return false;
    keys.begin(this.closures ?? NO_CLOSURES, call.pinned);
    keys.put(above === undefined ? call.name : above.length);
    keys.put(call.pinned.length);
    keys.put(place);
    if (above !== undefined) keys.write(call.self);
    const isSeen = keys.end(above?.length ? [...above, ...values] : values, call.captured);
    this.words += keys.length;
    this.obstacle = keys.obstacle ?? this.obstacle;
    return isSeen;
  }

  /** Whether the loan was meant for this call, and shows all of its callers. */
  private borrow(call: Frame, routine: number, args: unknown[], { callee, values, closures }: Loan): boolean {
    if (callee !== routine && !(typeof callee === "function" && numberOf(callee) === routine)) return false;
    const isKnown = closures.includes(callee as object) || this.sight.watcher.numbers.has(callee as object);
    // Whose variables a closure has can be told only from where it was made.
    if (!isKnown && call.captured !== undefined) return false;
    call.above = [...values, isKnown ? callee : undefined];
    call.pinned = closures;
    // It begins alike on every path, so one look will do.
    const named = this.named[this.nextNamed - 1];
    const { changes: changing } = this.sight.watcher;
    this.watch();
    if (named.loanSeenAt === changing.length || this.writeKey(call, RETURN, args)) {
      named.loanSeenAt = changing.length;
      return true;
    }
    call.above = undefined;
    return false;
  }

  /** A caller may still hold an object that the call unlinks and then changes, so all that it can reach is noted. */
  private pin(call: Frame, args: unknown[]): void {
    const { keys, watcher } = this.sight;
    this.watch();
    keys.begin(this.closures ?? NO_CLOSURES);
    keys.write(call.self);
    if (keys.end(args, call.captured)) call.changesKnown = watcher.changes.length;
    else this.obstacle = keys.obstacle;
    call.pinned = keys.met;
    this.words += keys.length;
  }

  private watch(): void {
    const { watcher } = this.sight;
    watcher.glance();
    this.words += 2 * watcher.size;
  }
}

class Frame implements Call {
  readonly caller: Frame | undefined;
  /** All that matters of its callers, if that is known. Its paths can then meet those from other positions. */
  above: readonly unknown[] | undefined = undefined;
  /** The objects that it could reach when it began; or with `above`, the closures that its callers passed down. */
  pinned: readonly object[] = NOTHING;
  /** How many of the surroundings were then known to change, if it could see all that it could reach. */
  changesKnown = -1;
  private isBusy = false;
  private place = 0;

  constructor(
    private readonly calls: Calls,
    readonly ordinal: number,
    readonly name: number,
    readonly self: unknown,
    readonly captured: Variables | undefined,
  ) {
    this.caller = calls.current;
  }

  hears(place: number, isBusy = false): boolean {
    const { calls } = this;
    calls.current = this;
    calls.place = this.place = place;
    this.isBusy = isBusy;
    return this.isHeard();
  }

  meet(values: unknown[]): void {
    this.calls.meet(this, this.place, values);
  }

  lends(): boolean {
    const { calls } = this;
    calls.current = this;
    this.isBusy = false;
    const isWanted = this.above !== undefined && calls.expectsNamed && this.ordinal > calls.lastBlind;
    calls.loan = isWanted ? { callee: undefined, values: NOTHING, closures: [...this.pinned] } : undefined;
    return isWanted;
  }

  lend(place: number, callee: unknown, values: unknown[]): void {
    const { above = NOTHING, self, captured } = this;
    const { loan } = this.calls;
    if (loan === undefined) return;
    loan.callee = callee;
    loan.values = [...above, place, self, captured && new Variable(captured), ...values];
  }

  /** Unless the caller has more to draw in the same expression, its next meeting point will do. */
  leave(result: unknown): void {
    this.calls.current = this.caller;
    if (this.caller?.isBusy && this.isHeard()) this.calls.meet(this, RETURN, [result]);
  }

  part(list: unknown, demand: Demand, tests?: Test[]): unknown {
    return Array.isArray(list) ? new Part(list, demand, tests) : list;
  }

  cursor(cursor: unknown): unknown {
    return cursor instanceof Cursor ? cursor : UNSEEN;
  }

  keysOf(object: unknown): unknown {
    const keys: string[] = [];
    for (const key in object as object) keys.push(key);
    return [object, keys];
  }

  private isHeard(): boolean {
    const { calls } = this;
    return calls.isAudible && this.name !== NAMELESS && this.ordinal > calls.lastBlind;
  }
}

/** Stands for the iterator of a loop that isn't counted. Being one, it lets no paths meet. */
const UNSEEN = [].values();
