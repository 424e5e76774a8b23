import type { Fight } from "../../game/fight.js";
import type { Call, Callback, Demand, Listener, ListMethod, Variables } from "../../load/meeting/runtime.js";
import { reportingLaps } from "./list-methods.js";
import { Cursor, Part } from "./parts.js";
import type { Sight } from "./sight.js";

/**
 * One call, the same on every path that has the same rolls before it. Its callers' variables and half-done
 * expressions are then the same too, and needn't be seen.
 */
export interface CallName {
  /** It is the path's call with this number, counting from 1. */
  readonly ordinal: number;
  readonly name: number;
}

/** The name of `step`'s own call. It has no caller, so its paths can meet those from other positions. */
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
  private fight: Fight | undefined = undefined;
  private hasStepped = false;
  private count = 0;
  private named: readonly CallName[] = NOTHING;
  private nextNamed = 0;
  private namesGiven = 0;
  private firstScope = 0;
  private closures: Map<object, Variables> | undefined = undefined;
  private readonly rewrittenSteps = new WeakMap<object, boolean>();

  /** `onKey` finds the key in `sight.keys`. */
  constructor(
    private readonly sight: Sight,
    private readonly onKey: (isStepsOwn: boolean) => void,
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
    this.current = this.closures = undefined;
    this.isAudible = this.hasStepped = false;
    this.firstScope = this.sight.meeting.scopes;
    this.sight.adoptModules();
  }

  /** Names the calls under way, outermost first. */
  nameAll(): readonly CallName[] {
    const names: CallName[] = [];
    for (let call = this.current; call !== undefined && call.name !== STEP; call = call.caller) {
      names.push({ ordinal: call.ordinal, name: call.name || ++this.namesGiven });
    }
    return names.length === 0 ? NOTHING : names.reverse();
  }

  enter(values: unknown[], captured?: Variables): Frame {
    const ordinal = ++this.count;
    const isNamed = this.nextNamed < this.named.length && this.named[this.nextNamed].ordinal === ordinal;
    const call = new Frame(this, ordinal, isNamed ? this.named[this.nextNamed++].name : NAMELESS, captured);
    if (isNamed) this.pin(call, values);
    this.current = call;
    return call;
  }

  enterStep(self: unknown, values: unknown[], captured?: Variables): Frame {
    const { fight } = this;
    if (fight === undefined || self !== fight || this.hasStepped || !this.isRewritten(fight.step)) {
      return this.enter(values, captured);
    }
    // A strategy's calls are over.
    this.current = undefined;
    this.hasStepped = true;
    this.current = new Frame(this, ++this.count, STEP, captured);
    return this.current;
  }

  uses(scope: number, closure: number, captured: Variables, isMethod = false): void {
    if (scope < this.firstScope) this.sight.adoptClosure(scope, closure, captured);
    else if (isMethod) this.blind("a class made in this step");
  }

  blind(cause: string): void {
    this.obstacle = cause;
    this.lastBlind = this.count;
  }

  made(closure: object, captured: Variables): void {
    this.closures ??= new Map();
    this.closures.set(closure, captured);
  }

  each(callback: Callback, method: ListMethod, demand: Demand, source: unknown): Callback {
    return typeof callback === "function" ? reportingLaps(this, callback, method, demand, source) : callback;
  }

  over(list: Iterable<unknown>, isByMethod: boolean): Iterable<unknown> {
    return Cursor.over(list, isByMethod, this.sight.meeting.deletes) ?? list;
  }

  /** The key says where the call is, and holds all that it could have changed or may yet read. */
  writeKey(call: Frame, place: number, values: readonly unknown[]): void {
    const { keys, surroundings } = this.sight;
    this.watch();
    if (call.name !== STEP && call.changesKnown !== surroundings.changing.length) return;
    keys.begin(this.closures ?? NO_CLOSURES, call.pinned);
    keys.put(call.name - STEP);
    keys.put(place);
    if (call.name === STEP) keys.write(this.fight);
    const isWhole = keys.end(values, call.captured);
    this.words += keys.length;
    if (isWhole) this.onKey(call.name === STEP);
    else this.obstacle = keys.obstacle;
  }

  /** A caller may still hold an object that the call unlinks and then changes, so all that it can reach is noted. */
  private pin(call: Frame, values: unknown[]): void {
    const { keys, surroundings } = this.sight;
    this.watch();
    keys.begin(this.closures ?? NO_CLOSURES);
    if (keys.end(values, call.captured)) call.changesKnown = surroundings.changing.length;
    else this.obstacle = keys.obstacle;
    call.pinned = keys.met;
    this.words += keys.length;
  }

  private watch(): void {
    const { surroundings } = this.sight;
    surroundings.watch();
    this.words += 2 * surroundings.size;
  }

  /** If `step` is a wrapper that wasn't rewritten, the first call to be heard of has a caller after all. */
  private isRewritten(step: object): boolean {
    if (!this.rewrittenSteps.has(step))
      this.rewrittenSteps.set(step, String(step).includes("$$meeting.on?.enterStep("));
    return this.rewrittenSteps.get(step) as boolean;
  }
}

class Frame implements Call {
  readonly caller: Frame | undefined;
  /** The objects that it could reach when it began. */
  pinned: readonly object[] = NOTHING;
  /** How many of the surroundings were then known to change, if it could see all that it could reach. */
  changesKnown = -1;
  private isBusy = false;
  private place = 0;

  constructor(
    private readonly calls: Calls,
    readonly ordinal: number,
    readonly name: number,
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
    this.calls.writeKey(this, this.place, values);
  }

  /** Unless the caller has more to draw in the same expression, its next meeting point will do. */
  leave(result: unknown): void {
    this.calls.current = this.caller;
    if (this.caller?.isBusy && this.isHeard()) this.calls.writeKey(this, RETURN, [result]);
  }

  part(list: unknown, demand: Demand): unknown {
    return Array.isArray(list) ? new Part(list, demand) : list;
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
