type NumberArray = Int32Array | Float64Array | Uint8Array;

/** `array` itself if it has room for `length` numbers, or else a longer copy. */
export function withRoom<Numbers extends NumberArray>(array: Numbers, length: number): Numbers {
  if (length <= array.length) return array;
  const longer = new (array.constructor as new (length: number) => Numbers)(Math.max(length, 2 * array.length));
  longer.set(array);
  return longer;
}
