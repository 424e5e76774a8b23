// A saved fight is a row of 32-bit words. The first says whether any object is referred to twice. Then comes
// the fight as one value. A value's first word has its kind in the low two bits and a number in the rest.

/** The number is the value itself. */
export const INTEGER = 0;
/** The number is that of an atom: a string, a boolean, null, undefined, a function or a shared object. */
export const ATOM = 1;
/** The number is that of a layout, whose contents follow. */
export const OBJECT = 2;
/** 0: two words of a double follow. Otherwise, the object that was met this many objects into the row. */
export const OTHER = 3;

/** The first atoms are `undefined`, and these. */
export const FALSE = (1 << 2) | ATOM;
export const TRUE = (2 << 2) | ATOM;

/** How one kind of object is saved and made again. */
export interface Layout {
  /** Writes the object, or gives false if it is of another kind. */
  save(object: object): boolean;
  load(): object;
  /** If its code is generated: a quicker `save` for a whole fight, which gives false for all but the usual kind. */
  saveAlone?(object: object): boolean;
  readonly plan?: LayoutSpec;
}

/** What a layout's code is generated from. */
export interface LayoutSpec {
  /** The word that opens its objects. */
  readonly tag: number;
  readonly prototype: object;
  /** Absent for an array. */
  readonly keys?: readonly string[];
  /** One for each key, or one for all of an array's members. */
  readonly sites: readonly Site[];
  fits(object: object): boolean;
  /** Takes a value for each key. */
  readonly Made: unknown;
}

/** A place that holds values: one field of a layout, or the members of a list. It remembers what it has held. */
export class Site {
  lastAtom: unknown = undefined;
  lastAtomWord: number = ATOM;
  readonly layouts: Layout[] = [];
  /** Each fight may make its own copies of its functions. Here they are told apart by their text alone. */
  readonly functions = new Map<string, number>();
}
