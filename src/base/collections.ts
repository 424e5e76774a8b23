// Small questions about plain values and collections.

export function isObject(value: unknown): value is object {
  return typeof value === "object" && value !== null;
}

export function highest<Item>(items: readonly Item[], score: (item: Item) => number): Item {
  return items.reduce((best, one) => (score(one) > score(best) ? one : best));
}
