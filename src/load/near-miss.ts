import { distance } from "fastest-levenshtein";

/** The known name that `name` is most likely a slip for, if it is near enough to one. */
export function nearMissOf(name: string, known: Iterable<string>): string | undefined {
  const near = [...known].filter((other) => isNearMiss(name, other));
  return near.sort((a, b) => distance(name, a) - distance(name, b))[0];
}

/** The same but for case, or for a letter or two that are wrong, missing or swapped. */
function isNearMiss(name: string, other: string): boolean {
  if (Math.abs(name.length - other.length) > 2) return false;
  const [a, b] = [name, other].map((text) => text.toLowerCase().replaceAll("_", ""));
  const longest = Math.max(a.length, b.length);
  if (a === b || longest < 2) return a === b && name !== other;
  const edits = distance(a, b);
  const isSwap = edits === 2 && [...a].sort().join() === [...b].sort().join();
  return isSwap || edits <= (longest >= 7 ? 2 : longest >= 3 ? 1 : 0);
}
