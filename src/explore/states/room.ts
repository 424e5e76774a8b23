type Numbers = Int32Array | Float64Array;

const LEAP = 16;
/** The arrays that may leap at one time, twice over. */
const SHARES = 16;

/**
 * Lengthens the engine's largest arrays. Memory that is never touched costs nothing, while each copy touches a whole
 * array again, so they grow by leaps. Some machines do count what is only reserved, so leaps stay within a budget.
 */
export class Room {
  constructor(private readonly bytes = 0) {}

  /** `array` itself if it has room for `length` numbers, or else a longer copy. `each` is the bytes that one brings. */
  grow<List extends Numbers>(array: List, length: number, each = array.BYTES_PER_ELEMENT): List {
    if (length <= array.length) return array;
    const leap = Math.min(LEAP * array.length, Math.floor(this.bytes / SHARES / each));
    return this.match(array, { length: Math.max(length, 2 * array.length, leap) });
  }

  /** `array` itself if it is as long as the other, or else a copy that is. */
  match<List extends Numbers>(array: List, { length }: { length: number }): List {
    if (length <= array.length) return array;
    const longer = new (array.constructor as new (length: number) => List)(length);
    longer.set(array);
    return longer;
  }
}
