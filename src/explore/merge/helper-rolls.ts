import { isNoAnswer } from "../../base/error.js";
import type { Distribution } from "../../dice/distribution.js";
import type { DrawTables, Helper } from "../../dice/draw-tables.js";
import { isOrdinary as isField, isReference } from "../../state/kinds.js";
import { isPlainList } from "./parts.js";
import { numberOf } from "./sight.js";
import type { Tabulator } from "./tabulator.js";

/** What is known of one list of arguments, and of the longer lists that begin with it. */
interface Entry {
  /** `null` while it is being worked out, and if it can't be. */
  table?: Distribution<unknown> | null;
  longer?: Map<unknown, Entry>;
}

const MOST_ENTRIES = 50_000;
const MOST_VALUES = 3_000_000;
/** A helper may call itself with ever new arguments. */
const DEEPEST_NESTING = 40;
const WORDS_PER_OBJECT = 10;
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

  distribution(number: number, helper: Helper, args: unknown[], dice: object): Distribution<unknown> | undefined {
    if (this.nesting >= DEEPEST_NESTING || typeof helper !== "function" || numberOf(helper) !== number)
      return undefined;
    let entry = this.follow(this.helpers, number);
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

  private workOut(helper: Helper, args: unknown[], callersDice: object): Distribution<unknown> | null {
    this.nesting++;
    try {
      const table = this.tabulator.tabulate(helper, (dice) => {
        const result = helper(...args.map((argument) => (argument === callersDice ? dice : argument)));
        if (!isTableValue(result)) throw NOT_A_ROLL;
        return result;
      });
      this.values += table.values.length * (isReference(table.values[0]) ? WORDS_PER_OBJECT : 1);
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
      const isFlat = ({ get, value }: PropertyDescriptor): boolean => get === undefined && !isReference(value);
      const isRecord = !("constructor" in object) || object.constructor === Object;
      isConstant = isRecord && Object.values(Object.getOwnPropertyDescriptors(object)).every(isFlat);
      this.constants.set(object, isConstant);
    }
    return isConstant;
  }
}

/** A number, a text or a boolean, or else a list or a record of them that the helper has just made. */
function isTableValue(value: unknown): boolean {
  const isSimple = (each: unknown): boolean => Number.isFinite(each) || ["string", "boolean"].includes(typeof each);
  if (!isReference(value) || !Object.isExtensible(value)) return isSimple(value);
  const fields = Object.entries(value);
  const isOrdinary = isPlainList(value)
    ? fields.length === value.length
    : Object.getPrototypeOf(value) === Object.prototype;
  return isOrdinary && fields.every(([key, each]) => isField(value, key) && isSimple(each));
}
