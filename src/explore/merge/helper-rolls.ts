import { isNoAnswer } from "../../base/error.js";
import type { RollValue } from "../../dice/define-roll.js";
import type { Distribution } from "../../dice/distribution.js";
import type { DrawTables, Helper } from "../replay/draw-tables.js";
import { isReference } from "./surroundings.js";
import type { Tabulator } from "./tabulator.js";

/** What is known of one list of arguments, and of the longer lists that begin with it. */
interface Entry {
  /** `null` while it is being worked out, and if it can't be. */
  table?: Distribution<RollValue> | null;
  longer?: Map<unknown, Entry>;
}

const MOST_ENTRIES = 50_000;
const MOST_VALUES = 3_000_000;
/** A helper may call itself with ever new arguments. */
const DEEPEST_NESTING = 40;
const DICE = Symbol("the dice");
const NOT_A_ROLL = Symbol("The helper's result can't go in a table.");

/**
 * Makes one draw of a helper that reads nothing but its arguments, as `defineRoll` would. A path must replay as it
 * first ran, so the same call always gets the same answer here, and no table is ever forgotten.
 */
export class HelperRolls {
  private readonly helpers: Entry = {};
  private entries = 0;
  private values = 0;
  private nesting = 0;
  private readonly constants = new WeakMap<object, boolean>();

  constructor(
    private readonly tables: DrawTables,
    private readonly tabulator: Tabulator,
  ) {}

  distribution(helper: Helper, args: unknown[], dice: object): Distribution<RollValue> | undefined {
    if (this.nesting >= DEEPEST_NESTING) return undefined;
    let entry = this.follow(this.helpers, helper);
    for (let at = 0; at < args.length && entry !== undefined; at++) {
      const argument = args[at] === dice ? DICE : args[at];
      if (isReference(argument) && !this.isConstant(argument)) return undefined;
      entry = this.follow(entry, argument);
    }
    if (entry !== undefined && entry.table === undefined) {
      entry.table = null;
      if (this.values < MOST_VALUES) entry.table = this.workOut(helper, args, dice);
    }
    return entry?.table ?? undefined;
  }

  private follow(entry: Entry, argument: unknown): Entry | undefined {
    let longer = entry.longer?.get(argument);
    if (longer === undefined && this.entries++ < MOST_ENTRIES) {
      longer = { table: undefined, longer: undefined };
      entry.longer = (entry.longer ?? new Map()).set(argument, longer);
    }
    return longer;
  }

  private workOut(helper: Helper, args: unknown[], callersDice: object): Distribution<RollValue> | null {
    this.nesting++;
    try {
      const table = this.tabulator.tabulate(helper, (dice) => {
        const result = helper(...args.map((argument) => (argument === callersDice ? dice : argument)));
        if (!["number", "string", "boolean"].includes(typeof result)) throw NOT_A_ROLL;
        return result as RollValue;
      });
      this.values += table.values.length;
      return table;
    } catch (thrown) {
      // What else it throws, it will throw again where it stands, for the game to catch or to be blamed for.
      if (!isNoAnswer(thrown)) return null;
      this.tables.refusal ??= thrown;
      throw thrown;
    } finally {
      this.nesting--;
    }
  }

  /** Such as the rules. */
  private isConstant(object: object): boolean {
    let isConstant = this.constants.get(object);
    if (isConstant === undefined) {
      if (typeof object === "function" || !Object.isFrozen(object)) return false;
      const isField = ({ get, value }: PropertyDescriptor): boolean => get === undefined && !isReference(value);
      const isRecord = !("constructor" in object) || object.constructor === Object;
      isConstant = isRecord && Object.values(Object.getOwnPropertyDescriptors(object)).every(isField);
      this.constants.set(object, isConstant);
    }
    return isConstant;
  }
}
