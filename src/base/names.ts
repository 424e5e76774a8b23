import { closest, distance } from "fastest-levenshtein";
import { FairfightError, quote, type Trace } from "./error.js";

/** The known name that `typed` means, ignoring case, spaces, dashes and underscores. */
export function matchName<Name extends string>(typed: string, known: readonly Name[]): Name | undefined {
  return known.find((name) => name === typed) ?? known.find((name) => simplify(name) === simplify(typed));
}

/** Like `matchName`, but an unknown name is an error that offers the nearest one. `what` is "rule", say. */
export function findName<Name extends string>(typed: string, known: readonly Name[], what: string): Name {
  const name = matchName(String(typed), known);
  if (name === undefined) throw unknownName(typed, known, what);
  return name;
}

/** Like `findName`, but a `*` stands for any text. Around it spaces count, so that "* 1" is not "Boss 11". */
export function findNames(typed: string, known: readonly string[], what: string): string[] {
  if (!typed.includes("*") || known.includes(typed)) return [findName(typed, known, what)];
  const spaced = (name: string): string =>
    name
      .normalize()
      .trim()
      .replace(/[\s_-]+/g, " ");
  const literal = spaced(typed).replace(/[\\^$.+?()[\]{}|]/g, "\\$&");
  const pattern = new RegExp(`^${literal.replace(/\*+/g, ".*")}$`, "iu");
  const found = known.filter((name) => pattern.test(spaced(name)));
  if (found.length === 0) throw unknownName(typed, known, what);
  return found;
}

export function unknownName(typed: unknown, known: readonly string[], what: string, trace?: Trace): FairfightError {
  const lines = [`Unknown ${what} ${quote(typed)}.`];
  if (known.length === 0) lines[0] += " There are none to choose from.";
  else {
    const nearest = nearestName(String(typed), known);
    if (nearest !== undefined) lines[0] += ` Did you mean ${quote(nearest)}?`;
    lines.push(`Choose from: ${known.join(", ")}.`);
  }
  return new FairfightError(lines.join("\n"), { trace });
}

/** The known name that `typed` may be a slip for. */
export function nearestName(typed: string, known: readonly string[]): string | undefined {
  if (known.length === 0) return undefined;
  const simple = simplify(typed);
  const simpleNames = known.map(simplify);
  // A name cut short, or two swapped letters, is a far likelier slip than its distance says.
  const likely =
    simpleNames.find((name) => name === simple) ??
    simpleNames.find((name) => distance(simple, name) <= 2 && hasSameLetters(simple, name)) ??
    simpleNames.find((name) => name.startsWith(simple));
  const nearest = likely ?? closest(simple, simpleNames);
  const isNear = likely !== undefined || distance(simple, nearest) <= Math.max(2, nearest.length / 2);
  return isNear ? known[simpleNames.indexOf(nearest)] : undefined;
}

export function hasSameLetters(a: string, b: string): boolean {
  return [...a].sort().join() === [...b].sort().join();
}

function simplify(name: string): string {
  return name
    .normalize()
    .toLowerCase()
    .replace(/[\s_-]/g, "");
}
