// A function that rolls dice, changes nothing and returns a number or the like is worked out once for all that it can
// read, and is then a single draw. It is what `defineRoll` does on the author's word, but here every path is watched.
import { isNoAnswer } from "../../base/error.js";
import { withRoom } from "../../base/growth.js";
import { Deck } from "../../dice/deck.js";
import type { Distribution } from "../../dice/distribution.js";
import { type DrawTables, MOST_VALUES_KEPT } from "../../dice/draw-tables.js";
import type { ReplayDice } from "../../dice/replay-dice.js";
import { type Calls, isRoutine } from "../../load/meeting/runtime.js";
import type { Runtimes } from "../../load/runtimes.js";
import { isReference } from "../../state/kinds.js";
import { Snapshot } from "../../state/snapshot.js";
import { FaultySpeedUp } from "../out-of-reach.js";
import type { Tallies } from "../replay/tallies.js";
import { RowTable } from "../states/row-table.js";
import { Closures, KeyWriter } from "./key-writer.js";
import { Tabulator } from "./tabulator.js";

/** One function, with all that it can read as it was at one call. */
interface Entry {
  /** Absent if the function draws nothing there, or changes something. */
  readonly table: Distribution<unknown> | undefined;
  /** The runs that each later use spares, less what looking it up costs. */
  readonly saving: number;
}

/** In runs: what a function's tables have saved of late, and what each costs to begin. They are given up at 0. */
const LEAD = { first: 3000, most: 100_000, lookUp: 3, setUp: 30 };
/** How a function's calls have gone so far. */
const [ALL_DRAWN, SOME_RUN, GIVEN_UP] = [0, 1, 2];
const OWN_CLASSES: readonly unknown[] = [Object, Array, Map, Set, Deck];
const NO_CLOSURES = new Closures();
const IMPURE = Symbol("The call changes something, or gives an object.");

export class CallTables implements Calls {
  result: unknown = undefined;
  uses = 0;
  private readonly tabulator: Tabulator;
  private readonly keys: KeyWriter;
  private numbers = new RowTable();
  private entries: Entry[] = [];
  private valuesKept = 0;
  /** By function. */
  private readonly leads = new Map<number, number>();
  private readonly tabulated = new Set<number>();
  private standings = new Uint8Array(0);

  constructor(
    private readonly dice: ReplayDice,
    private readonly tables: DrawTables,
    private readonly tallies: Tallies,
    private readonly runtimes: Runtimes,
  ) {
    this.tabulator = new Tabulator(tables, runtimes);
    this.keys = new KeyWriter(runtimes.$$watcher);
  }

  get work(): number {
    return this.tabulator.work;
  }

  get arePaying(): boolean {
    return [...this.tabulated].some((routine) => (this.leads.get(routine) ?? 0) > LEAD.first);
  }

  /** Only now can tables be given up, as a call must be the same draw on all the paths from one position. */
  beginPosition(): void {
    for (const [routine, lead] of this.leads) if (lead <= 0) this.drop(routine);
    if (this.valuesKept < MOST_VALUES_KEPT) return;
    [this.numbers, this.entries, this.valuesKept] = [new RowTable(), [], 0];
    this.keys.forget();
  }

  mayKnow(routine: number): boolean {
    return this.standingOf(routine) !== GIVEN_UP;
  }

  knows(...call: Parameters<Calls["knows"]>): boolean {
    const [routine] = call;
    const { dice } = this;
    // If this path has been here before, its next draw was this call's.
    const replayed = this.standingOf(routine) === ALL_DRAWN ? dice.scripted() : undefined;
    const table = replayed ?? this.tableFor(...call);
    if (table === undefined) {
      this.lower(routine, SOME_RUN);
      return false;
    }
    this.uses++;
    this.result = dice.drawFrom(table);
    return true;
  }

  private tableFor(...[routine, named, self, args, usesSelf, captured]: Parameters<Calls["knows"]>): Entry["table"] {
    const { dice, keys } = this;
    if (dice.isCut) return undefined;
    const isNewPath = dice.scripted() === undefined;
    if (isNewPath && this.seesOutsideState()) return this.refuse(routine);
    keys.begin(NO_CLOSURES);
    keys.put(routine);
    if (usesSelf) keys.write(self);
    if (!keys.end(args, captured) || !keys.met.every(this.isOfKnownClass)) return this.gain(routine, -LEAD.setUp);
    const number = this.numbers.add(keys.row, keys.length);
    const known = this.entries[number];
    if (known === undefined) {
      const inputs = [usesSelf && self, args, captured?.()];
      this.entries[number] = isRoutine(named, routine)
        ? this.workOut(routine, named, () => named.apply(self, args), inputs)
        : { table: undefined, saving: -LEAD.lookUp };
    } else if (isNewPath) this.gain(routine, known.saving);
    return this.entries[number].table;
  }

  private workOut(routine: number, named: object, call: () => unknown, inputs: unknown[]): Entry {
    const { dice, tallies, tabulator } = this;
    const { $$watcher: watcher } = this.runtimes;
    const reach = new Snapshot(inputs, {
      has: (object) => object === dice || watcher.numbers.has(object),
    });
    const amounts = tallies.amounts.slice();
    let [runs, hasDrawn] = [0, false];
    const watched = (): unknown => {
      runs++;
      let [result, hasChanged]: [unknown, boolean] = [undefined, false];
      try {
        result = call();
      } finally {
        hasDrawn ||= dice.depth > 0;
        hasChanged = reach.restore() || tallies.amounts.some((amount, tally) => amount !== (amounts[tally] ?? 0));
        tallies.amounts.fill(0).set(amounts);
        hasChanged ||= this.seesOutsideState();
      }
      if (hasChanged || isReference(result)) throw IMPURE;
      return result;
    };
    let table: Entry["table"];
    try {
      table = tabulator.tabulateWatched(named, dice, watched);
    } catch (thrown) {
      // Whatever else the call throws, it throws again when it is really made.
      if (isNoAnswer(thrown)) {
        this.tables.refusal ??= thrown;
        throw thrown;
      }
    }
    // The trial runs may have changed it, and that can't be undone.
    if (this.seesOutsideState()) this.startAgain();
    if (table !== undefined && hasDrawn) this.tabulated.add(routine);
    this.gain(routine, table === undefined ? Number.NEGATIVE_INFINITY : -LEAD.setUp);
    const results = table?.values.length ?? runs;
    this.valuesKept += results + this.keys.length + 20;
    return { table: hasDrawn ? table : undefined, saving: runs - results - LEAD.lookUp };
  }

  /** The methods of a class that a step made can reach that step's variables. */
  private readonly isOfKnownClass = (object: object): boolean => {
    const prototype = Object.getPrototypeOf(object);
    const type = prototype?.constructor;
    return type?.prototype === prototype && (OWN_CLASSES.includes(type) || this.runtimes.$$watcher.constants.has(type));
  };

  private seesOutsideState(): boolean {
    const { $$watcher: watcher } = this.runtimes;
    watcher.glance();
    return watcher.isBlind || watcher.changes.length + watcher.opaque.length > 0;
  }

  private refuse(routine: number): undefined {
    if (this.tabulated.size > 0) this.startAgain();
    this.drop(routine);
  }

  private startAgain(): never {
    this.tables.refusal ??= new FaultySpeedUp("call tables", "A function may read or change state outside the fight.");
    throw this.tables.refusal;
  }

  private gain(routine: number, amount: number): undefined {
    const lead = Math.min(LEAD.most, (this.leads.get(routine) ?? LEAD.first) + amount);
    this.leads.set(routine, lead);
    if (lead <= 0 && !this.tabulated.has(routine)) this.drop(routine);
  }

  private drop(routine: number): void {
    this.lower(routine, GIVEN_UP);
    this.leads.delete(routine);
  }

  private standingOf(routine: number): number {
    return routine < this.standings.length ? this.standings[routine] : ALL_DRAWN;
  }

  private lower(routine: number, standing: number): void {
    this.standings = withRoom(this.standings, routine + 1);
    this.standings[routine] = Math.max(this.standings[routine], standing);
  }
}
