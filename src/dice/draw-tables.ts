import type { FairfightError } from "../base/error.js";
import { isNoAnswer } from "../base/error.js";
import type { LikeCards } from "./deck.js";
import type { RollBody, RollValue } from "./define-roll.js";
import { binomial, type Distribution } from "./distribution.js";
import { poolDistribution } from "./pool-distribution.js";
import { rollDistribution } from "./roll-distribution.js";

/** Makes one branch of what would be many. */
export interface Compounds extends LikeCards {
  distribution(body: RollBody, args: RollValue[], defined: object): Distribution<RollValue>;
}

/** A game may ask for ever new dice, so the tables are forgotten when they hold this many values. */
export const MOST_VALUES_KEPT = 3_000_000;

/** In multiplications: enough to list the totals of everyday dice at once. */
const QUICK_WORK = 1e5;

/** The distribution behind each kind of draw, worked out once. */
export class DrawTables {
  /** Without these, a `defineRoll` runs as ordinary code, and each object in a deck is a branch. */
  compounds: Compounds | undefined = undefined;
  /** Why the first table that could not be made was refused. The game's own try and catch may swallow it. */
  refusal: FairfightError | undefined = undefined;
  private readonly tables = new Map<string | number, Distribution<unknown>>();
  private readonly rolls = new Map<string, Distribution>();
  private readonly quickRolls = new Map<string, Distribution | undefined>();
  private valuesKept = 0;

  /** `isSampling` suits dice that take only some paths: they wait for no large table, and refuse no draw. */
  constructor(readonly isSampling = false) {}

  /** The totals of a roll, without any endless tail, if they are quick to list. */
  quickRoll(text: string): Distribution | undefined {
    if (!this.quickRolls.has(text)) {
      try {
        this.quickRolls.set(text, { ...rollDistribution(text, QUICK_WORK), rest: 0 });
      } catch (thrown) {
        if (!isNoAnswer(thrown)) throw thrown;
        this.quickRolls.set(text, undefined);
      }
    }
    return this.quickRolls.get(text);
  }

  roll(text: string): Distribution {
    return this.rolls.get(text) ?? this.keep(this.rolls, text, () => rollDistribution(text));
  }

  pool(count: number, sides: number | readonly number[]): Distribution<readonly number[]> {
    const key = typeof sides === "number" ? sides * 2 ** 20 + count : `${count} of ${sides}`;
    const table = this.tables.get(key) ?? this.keep(this.tables, key, () => poolDistribution(count, sides));
    return table as Distribution<readonly number[]>;
  }

  successes(count: number, p: number): Distribution {
    if (p === 0 || p === 1) return { values: [count * p], chances: [1], rest: 0 };
    const key = `${count} at ${p}`;
    const known = this.tables.get(key) as Distribution | undefined;
    if (known !== undefined) return known;
    const chances = binomial(count, p, 1 - p);
    return this.keep(this.tables, key, () => ({ values: [...chances.keys()], chances, rest: 0 }));
  }

  private keep<Key, Table extends Distribution<unknown>>(
    cache: Map<Key, Distribution<unknown>>,
    key: Key,
    make: () => Table,
  ): Table {
    let table: Table;
    try {
      table = make();
    } catch (thrown) {
      if (isNoAnswer(thrown)) this.refusal ??= thrown;
      throw thrown;
    }
    if (this.valuesKept > MOST_VALUES_KEPT) {
      this.tables.clear();
      this.rolls.clear();
      this.valuesKept = 0;
    }
    const [first] = table.values;
    this.valuesKept += table.values.length * (Array.isArray(first) ? 4 + first.length / 2 : 1) + 10;
    cache.set(key, table);
    return table;
  }
}
