// A dice expression, as a tree. Every term gives a whole number, and no two terms share a die.

export type Term = { readonly kind: "number"; readonly value: number } | Pool | Operation | Group;

export interface Operation {
  /** `floor` and `ceil` divide, and round. */
  readonly kind: "+" | "-" | "*" | "floor" | "ceil";
  readonly left: Term;
  readonly right: Term;
}

/** The sum of some of its members, as in `{d4,d6}kh1`. */
export interface Group {
  readonly kind: "group";
  readonly members: readonly Term[];
  readonly kept: Kept;
}

/** Like dice. Their fields are in the order in which they take effect. */
export interface Pool {
  readonly kind: "pool";
  readonly count: number;
  readonly faces: Span;
  readonly reroll: { readonly on: Span; readonly isOnce: boolean } | undefined;
  /** Never together with `reroll` or `clamp`. An explosion that compounds adds to its die; any other is a new die. */
  readonly explosion: { readonly on: Span; readonly compounds: boolean } | undefined;
  /** A die outside this counts as its nearer end. */
  readonly clamp: Span | undefined;
  readonly kept: Kept | undefined;
  /** With this, a die that is kept counts 1 if it is within, and otherwise 0. */
  readonly success: Span | undefined;
}

/** With the dice lined up from one end, those at the places `from` (counting from 0) up to but not including `to`. */
export interface Kept {
  readonly isHighestFirst: boolean;
  readonly from: number;
  readonly to: number;
}

/** The whole numbers from `min` to `max`. Either may be infinite. */
export interface Span {
  readonly min: number;
  readonly max: number;
}

export function isWithin(value: number, { min, max }: Span): boolean {
  return value >= min && value <= max;
}

export function sizeOf({ min, max }: Span): number {
  return Math.max(0, max - min + 1);
}

export function overlap(a: Span, b: Span): Span {
  return { min: Math.max(a.min, b.min), max: Math.min(a.max, b.max) };
}

/** What a die that ends on this value adds to the total, if it is kept. */
export function worth({ clamp, success }: Pool, value: number): number {
  const shown = clamp === undefined ? value : Math.min(Math.max(value, clamp.min), clamp.max);
  return success === undefined ? shown : Number(isWithin(shown, success));
}

export function operate(kind: Operation["kind"], left: number, right: number): number {
  if (kind === "+") return left + right;
  if (kind === "-") return left - right;
  // Adding 0 turns -0 into 0.
  return (kind === "*" ? left * right : Math[kind](left / right)) + 0;
}

export function keptOf(values: readonly number[], { isHighestFirst, from, to }: Kept): number[] {
  return values.toSorted(isHighestFirst ? (a, b) => b - a : (a, b) => a - b).slice(from, to);
}
