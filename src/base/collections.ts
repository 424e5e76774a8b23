// Small questions about plain values and collections.

export function isObject(value: unknown): value is object {
  return typeof value === "object" && value !== null;
}

export function areSame(a: ArrayLike<unknown>, b: ArrayLike<unknown>): boolean {
  if (a.length !== b.length) return false;
  for (let at = 0; at < a.length; at++) if (!Object.is(a[at], b[at])) return false;
  return true;
}

export function highest<Item>(items: readonly Item[], score: (item: Item) => number): Item {
  return items.reduce((best, one) => (score(one) > score(best) ? one : best));
}
