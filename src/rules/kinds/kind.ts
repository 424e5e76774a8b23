/** The part of a rule's declaration that says which values it may have. */
export interface Allowed<Value> {
  readonly min?: number;
  readonly max?: number;
  readonly options?: readonly Value[];
}

/** All that depends on a rule's kind. A rule itself is plain data, and names its kind. */
export interface Kind<Value> {
  /** Turns a value, or text as a person typed it, into a legal value of the rule called `name`. */
  parse(typed: string | number | boolean, allowed: Allowed<Value>, name: string): Value;
  /** The values that a designer would try when nobody has said which; of numbers, about `count`. */
  usualValues(start: Value, allowed: Allowed<Value>, count: number): Value[];
  /** A small change each way, or each other value where none is nearer than another. */
  nudges(start: Value, allowed: Allowed<Value>): Value[];
  /** How much a value is, if the values have an order. */
  amountOf?(value: Value): number | undefined;
  /** For a kind whose values fill a range. */
  readonly scale?: Scale;
}

export interface Scale {
  readonly isWhole: boolean;
  /** What a change from `start` is measured against: a chance's against 100%, a number's against itself. */
  unitAt(start: number): number;
  /** Values from `low` to `high`, those that a designer would rather print first, and of those the nearest to `near`. */
  roundValues(low: number, high: number, near: number): Iterable<number>;
}
