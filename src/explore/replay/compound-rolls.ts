import { isNoAnswer } from "../../base/error.js";
import type { RollBody, RollValue } from "../../dice/define-roll.js";
import type { Distribution } from "../../dice/distribution.js";
import { type Compounds, type DrawTables, MOST_VALUES_KEPT } from "../../dice/draw-tables.js";
import { CUT, ReplayDice, type Steer } from "../../dice/replay-dice.js";
import type { Runtimes } from "../../load/runtimes.js";
import type { Watcher } from "../../state/watcher.js";
import { Tabulator } from "../merge/tabulator.js";
import { FaultySpeedUp } from "../out-of-reach.js";

/** What was worked out for one list of arguments, and for the longer lists that begin with it. */
interface Entry {
  table?: Distribution<RollValue>;
  /** The work that the table took. */
  cost: number;
  /** Work that its uses have earned toward checking it. */
  credit: number;
  /** It can have read nothing but its arguments and what was then as the game's files left it. */
  isSealed: boolean;
  longer?: Map<RollValue, Entry>;
}

const CREDIT_PER_USE = 1;
const FREE_CHECKS = 50_000;
/** At one object outside the fight. */
const WORK_TO_LOOK = 10;
const DEEPEST_REHEARSAL = 100;
const ROUNDING = 1e-12;

/**
 * The distribution of each `defineRoll` for each list of arguments. Now and then one is checked in the midst of
 * another step, to catch a roll that reads more than its arguments: it is worked out afresh, unless nothing else that it
 * could read has changed. Equal cards are made one branch here too, and both are done without together.
 */
export class CompoundRolls implements Compounds {
  /** How often a roll, or a choice of equal cards, has been made one branch. */
  uses = 0;
  /** The work of checking each use so far. */
  workToCheckAll = 0;
  /** Work that may go into checking any table at its next use. The audit adds to it. */
  allowance = FREE_CHECKS;
  /**
   * While the audit sets this, each use also runs the body once more, on a path that this picks. That does
   * nothing unless the body changes something, such as a variable that tells the step of a critical hit.
   */
  rehearsal: Steer | undefined = undefined;
  private entries = new WeakMap<RollBody, Entry>();
  private valuesKept = 0;
  private lastBody: RollBody | undefined = undefined;

  private hasMergedCards = false;
  private readonly tabulator: Tabulator;
  private readonly watcher: Watcher | undefined;

  constructor(
    private readonly tables: DrawTables,
    runtimes: Runtimes | undefined,
  ) {
    this.watcher = runtimes?.$$watcher;
    this.tabulator = new Tabulator(tables, runtimes);
  }

  get work(): number {
    return this.tabulator.work;
  }

  get isUsed(): boolean {
    return this.lastBody !== undefined;
  }

  distribution(body: RollBody, args: RollValue[], defined: object): Distribution<RollValue> {
    try {
      const table = this.checkedTable(body, args, defined);
      this.uses++;
      this.lastBody = body;
      if (this.rehearsal !== undefined) this.rehearse(body, args);
      return table;
    } catch (thrown) {
      this.tables.refusal ??= isNoAnswer(thrown)
        ? thrown
        : faultyRoll(body, "throws on some rolls, and the step catches it. Return a result for those too.");
      throw thrown;
    }
  }

  mayStandIn(card: object): boolean {
    return !this.watcher?.constants.has(card);
  }

  /** The audit's live games take any of them, and so go another way if the game can tell which. */
  choose(count: number): number {
    this.uses++;
    this.hasMergedCards = true;
    return this.rehearsal?.(count, undefined, 0) ?? 0;
  }

  /** When a restored fight differs from a live one, these are the first things to do without. */
  suspect(): FaultySpeedUp | undefined {
    if (this.hasMergedCards) {
      const message = "The game tells equal cards in a Deck apart, so one can't be drawn to stand for the others.";
      return new FaultySpeedUp("defineRoll", message, { stack: undefined });
    }
    const fault = "seems to change something outside itself. Return all that the step needs as its result.";
    return this.lastBody && faultyRoll(this.lastBody, fault);
  }

  private checkedTable(body: RollBody, args: RollValue[], defined: object): Distribution<RollValue> {
    const entry = this.entryFor(body, args);
    this.workToCheckAll += entry.cost;
    if (entry.table === undefined) {
      entry.table = this.workOut(body, args, entry);
      entry.isSealed = Boolean(this.watcher?.constants.has(defined)) && this.isAllAsLoaded(entry.cost);
      this.valuesKept += entry.table.values.length + 20;
      if (this.rehearsal === undefined) return entry.table;
    }
    entry.credit += CREDIT_PER_USE;
    if (entry.credit >= entry.cost) entry.credit -= entry.cost;
    else if (this.allowance >= entry.cost) this.allowance -= entry.cost;
    else return entry.table;
    if (entry.isSealed && this.isAllAsLoaded(entry.cost)) return entry.table;
    if (isSame(entry.table, this.workOut(body, args, entry))) return entry.table;
    throw faultyRoll(
      body,
      "gave different odds for the same arguments, so it reads something else. Pass that as an argument.",
    );
  }

  /** Whether all that is outside the fight is as it was. It doesn't look if that would take more than `work`. */
  private isAllAsLoaded(work: number): boolean {
    return this.watcher !== undefined && WORK_TO_LOOK * this.watcher.size <= work && !this.watcher.suspects();
  }

  private rehearse(body: RollBody, args: RollValue[]): void {
    const dice = new ReplayDice(this.tables);
    dice.reset(this.rehearsal);
    dice.deepest = DEEPEST_REHEARSAL;
    try {
      body(dice, ...args);
    } catch (thrown) {
      if (thrown !== CUT) throw thrown;
    }
  }

  private entryFor(body: RollBody, args: RollValue[]): Entry {
    if (this.valuesKept > MOST_VALUES_KEPT) {
      this.entries = new WeakMap();
      this.valuesKept = 0;
    }
    let entry = this.entries.get(body) ?? addEntry(this.entries, body);
    for (const argument of args) {
      entry.longer ??= new Map();
      entry = entry.longer.get(argument) ?? addEntry(entry.longer, argument);
    }
    return entry;
  }

  private workOut(body: RollBody, args: RollValue[], entry: Entry): Distribution<RollValue> {
    const { rehearsal, work } = this;
    // A roll that this one calls would be rehearsed on every path.
    this.rehearsal = undefined;
    const table = this.tabulator.tabulate(body, (dice) => body(dice, ...args));
    this.rehearsal = rehearsal;
    entry.cost = this.work - work;
    return table;
  }
}

function faultyRoll(body: RollBody, fault: string): FaultySpeedUp {
  return new FaultySpeedUp("defineRoll", `A defineRoll ${fault}`, { source: String(body) });
}

function addEntry<Key>(entries: { set(key: Key, entry: Entry): unknown }, key: Key): Entry {
  const entry = { table: undefined, cost: 0, credit: 0, isSealed: false, longer: undefined };
  entries.set(key, entry);
  return entry;
}

/** Two workings may add the same chances in another order, or leave an endless loop at another depth. */
function isSame(a: Distribution<RollValue>, b: Distribution<RollValue>): boolean {
  const [inA, inB] = [a, b].map(({ values, chances }) => new Map(values.map((value, at) => [value, chances[at]])));
  return [...a.values, ...b.values].every((value) => {
    const [first, second] = [inA.get(value) ?? 0, inB.get(value) ?? 0];
    return Math.abs(first - second) <= a.rest + b.rest + ROUNDING * first;
  });
}
