// Paths meet within one call. Those that are in the same call have the same rolls before it, so their callers'
// variables and half-done expressions are the same, and needn't be seen. `step` has no caller to speak of, so its
// paths can meet those from other positions too.
import type { Fight } from "../../game/fight.js";
import { nanWrites } from "../../game/nan.js";
import type { Call, Listener, ListUse, Meeting, Overwrites, Variables } from "../../load/meeting/runtime.js";
import type { Watcher } from "../../state/watcher.js";
import { Closures, KeyWriter } from "./key-writer.js";
import { countingLaps } from "./list-methods.js";
import { Cursor, ListPart } from "./parts.js";

/** One call, the same on every path that has the same rolls before it. */
export interface CallName {
  /** It is the path's call with this number, counting from 1. */
  readonly ordinal: number;
  readonly name: number;
}

/** The name of `step`'s own call, which is the same from any position. */
const STEP = -1;
const NAMELESS = 0;
/** No meeting point in a game's text has this number. */
const RETURN = 0;
/** Every call is followed on the first paths, and then on one in so many, to learn which functions draw. */
const PATHS_ALL_FOLLOWED = 100;
const FOLLOW_ALL_EVERY = 17;
const NOTHING: readonly never[] = [];
/** Stands for the iterator of a loop that isn't counted. Being one, it lets no paths meet. */
const UNSEEN = [].values();

/** Follows the calls of a rewritten game along one path, and writes a key at each meeting point. */
export class CallTracker implements Listener {
  /** Until the path's newest draw, its meeting points are ones that an earlier path has dealt with. */
  isAudible = false;
  /** The meeting point last passed. */
  place = 0;
  /**
   * The meeting points that a draw has been seen to follow, and as `~place`, those where it has followed a return into
   * that expression. A key at any other would be wasted.
   */
  readonly drawingPlaces = new Set<number>();
  /** What last kept paths from meeting. */
  obstacle: string | undefined = undefined;
  /** The effort of writing this path's keys, in words. */
  words = 0;
  /** The innermost call under way, or one that it has made. */
  current: Frame | undefined = undefined;
  /** The calls up to this ordinal may have missed a change. */
  lastBlind = 0;
  /** Set when the rest of this path is known, so that `step` need not finish it. */
  mayLeave = false;
  hasLeft = false;
  readonly keys: KeyWriter;
  /** The fight whose `step` has yet to be entered. */
  private fight: Fight | undefined = undefined;
  /** The functions that a draw has been seen within. Calls of the others are only counted, on most paths. */
  private readonly drawingRoutines = new Set<number>();
  private paths = 0;
  private followsAll = true;
  private count = 0;
  private named: readonly CallName[] = NOTHING;
  private nextNamed = 0;
  private namesGiven = 0;
  private readonly closures = new Closures();
  /** The last `step` method that was found to have that name, which is slow to read. */
  private step: unknown = undefined;

  /** A key that `isWhole` holds the fight and all that is left of its step. */
  constructor(
    readonly meeting: Meeting,
    private readonly watcher: Watcher,
    private readonly onKey: (row: Int32Array, length: number, isWhole: boolean) => void,
  ) {
    this.keys = new KeyWriter(watcher);
  }

  /** Begins a path, on which only the `named` calls and `step`'s own can meet. It will step the `fight`. */
  listen(named: readonly CallName[], fight: Fight | undefined): void {
    this.followsAll = ++this.paths < PATHS_ALL_FOLLOWED || this.paths % FOLLOW_ALL_EVERY === 0;
    this.fight = fight;
    this.named = named;
    this.count = this.nextNamed = this.lastBlind = this.place = this.words = 0;
    this.current = undefined;
    this.mayLeave = this.hasLeft = false;
    this.closures.clear();
    this.meeting.on = this;
  }

  stopListening(): void {
    this.isAudible = false;
    this.meeting.on = undefined;
  }

  /** Hears of a draw that no path has come to. Gives whether it is in a call that has no name yet. */
  noteDraw(): boolean {
    for (let call = this.current; call !== undefined; call = call.caller) {
      this.drawingRoutines.add(call.routine);
      this.drawingPlaces.add(call.place).add(Math.max(call.place, ~call.place));
    }
    return this.current?.name === NAMELESS;
  }

  /** Names the calls under way, outermost first. */
  nameAll(): readonly CallName[] {
    const names: CallName[] = [];
    for (let call = this.current; call !== undefined && call.name !== STEP; call = call.caller) {
      names.push({ ordinal: call.ordinal, name: call.name === NAMELESS ? ++this.namesGiven : call.name });
    }
    return names.length === 0 ? NOTHING : names.reverse();
  }

  follows(routine: number): boolean {
    if (this.followsAll || this.drawingRoutines.has(routine)) return true;
    this.count++;
    return false;
  }

  enter(routine: number, self: unknown, args: unknown[], captured?: Variables, isStep = false): Frame {
    const { fight, named } = this;
    const call = new Frame(this, ++this.count, routine, self, captured);
    this.current = call;
    // Every function that is called `step` tells of its entry. If the fight's is one, it is the first to do so.
    if (isStep && self === fight && fight !== undefined && this.isStepMethod(fight.step)) call.name = STEP;
    else if (this.nextNamed < named.length && named[this.nextNamed].ordinal === call.ordinal) {
      call.name = named[this.nextNamed++].name;
      this.pin(call, args);
    }
    if (isStep) this.fight = undefined;
    return call;
  }

  blind(cause: string): void {
    this.obstacle = cause;
    this.lastBlind = this.count;
  }

  made(closure: object, captured: Variables): void {
    this.closures.add(closure, captured);
  }

  over(list: unknown, method?: string, use?: ListUse): unknown {
    return (use === undefined ? Cursor.over(list, method) : countingLaps(this, list, method as string, use)) ?? list;
  }

  /** The key says where the call is, and holds all that it could have changed or may yet read. */
  meet(call: Frame, place: number, values: readonly unknown[], overwrites?: Overwrites): void {
    const { keys, watcher } = this;
    const isWhole = call.name === STEP;
    watcher.glance();
    this.words += 2 * watcher.size;
    if (!isWhole && call.changesKnown !== watcher.changes.length) return;
    keys.begin(this.closures, call.pinned);
    keys.put(isWhole ? 0 : call.name);
    keys.put(place);
    if (isWhole) keys.writeFight(call.self as object, overwrites);
    const isSeen = keys.end(values, call.captured);
    this.words += keys.length;
    if (isSeen) this.onKey(keys.row, keys.length, isWhole);
    else this.obstacle = keys.obstacle;
  }

  /** Only `step` can return early, as no code of the game's comes after it, and only with nothing half changed. */
  leaveStep(): boolean {
    const { watcher } = this;
    watcher.glance();
    this.hasLeft = watcher.changes.length + watcher.opaque.length + this.lastBlind === 0 && nanWrites === undefined;
    this.mayLeave = false;
    return this.hasLeft;
  }

  private isStepMethod(step: Fight["step"]): boolean {
    if (step !== this.step && step.name === "step") this.step = step;
    return step === this.step;
  }

  /** A caller may still hold an object that the call unlinks and then changes, so all that it can reach is noted. */
  private pin(call: Frame, args: unknown[]): void {
    const { keys, watcher } = this;
    keys.begin(this.closures);
    keys.write(call.self);
    if (keys.end(args, call.captured)) call.changesKnown = watcher.changes.length;
    else this.obstacle = keys.obstacle;
    call.pinned = keys.met;
    this.words += keys.length;
  }
}

class Frame implements Call {
  readonly caller: Frame | undefined;
  name = NAMELESS;
  /** The objects that it could reach when it began. */
  pinned: readonly object[] = NOTHING;
  /** How many things outside the fight were then known to change, if it could see all that it could reach. */
  changesKnown = -1;
  place = RETURN;

  constructor(
    private readonly calls: CallTracker,
    readonly ordinal: number,
    readonly routine: number,
    readonly self: unknown,
    readonly captured: Variables | undefined,
  ) {
    this.caller = calls.current;
  }

  isAt(place: number): boolean {
    const { calls } = this;
    if (calls.current !== this) calls.current = this;
    calls.place = this.place = place;
    return this.isHeard() && calls.drawingPlaces.has(place);
  }

  meet(values: unknown[], overwrites?: Overwrites): void {
    this.calls.meet(this, this.place, values, overwrites);
  }

  isOver(): boolean {
    return this.calls.mayLeave && this.name === STEP && this.calls.leaveStep();
  }

  leave(result: unknown): void {
    const { calls, caller } = this;
    calls.current = caller;
    if (caller !== undefined && caller.place >= 0) caller.place = ~caller.place;
    if (!this.isHeard()) return;
    if (caller === undefined || calls.drawingPlaces.has(caller.place)) calls.meet(this, RETURN, [result]);
  }

  part(list: unknown, use: ListUse): unknown {
    return Array.isArray(list) ? new ListPart(list, use) : list;
  }

  cursor(cursor: unknown): unknown {
    return cursor instanceof Cursor ? cursor.recounted() : UNSEEN;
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
