import { FairfightError } from "../base/error.js";
import { findRule } from "./cells.js";
import type { Rule, Rules } from "./rule.js";

/** The rules that say who is in the first seat and who in the second. */
export type Contenders = readonly [first: string, second: string];

/** The first two units, or else the first two `oneOf`s, that have the same options. */
export function contendersIn(declared: Rules): Contenders | undefined {
  const names = (["unit", "oneOf"] as const).flatMap((kind) =>
    Object.keys(declared).filter((name) => declared[name].kind === kind),
  );
  const pairs = names.flatMap((first, at) => names.slice(at + 1).map((second): Contenders => [first, second]));
  return pairs.find(([first, second]) => haveSameOptions(declared[first], declared[second]));
}

/** The two rules that were named, or else the game's own. */
export function findContenders(declared: Rules, typed?: readonly string[]): Contenders {
  const named = typed?.map((name) => findRule(name, declared));
  if (named !== undefined && (named.length !== 2 || named[0] === named[1])) {
    throw new FairfightError("Name two rules to cross, the first seat's and the second's, as in --between a,b.");
  }
  const pair = (named as Contenders | undefined) ?? contendersIn(declared);
  if (pair !== undefined && haveSameOptions(declared[pair[0]], declared[pair[1]])) return pair;
  const [first, second] = pair ?? Object.keys(declared).filter((name) => declared[name].options !== undefined);
  const mend =
    second === undefined
      ? "Declare one for each seat, as in rules: { a: rule.unit(units), b: rule.unit(units) }."
      : `To cross ${first} with ${second} as they are, use sweep --vary ${first} --vary ${second}.`;
  throw new FairfightError(`Matchups need two rules with the same two or more options.\n${mend}`);
}

function haveSameOptions({ options: first = [] }: Rule, { options: second = [] }: Rule): boolean {
  const known = new Set(first);
  return first.length > 1 && first.length === second.length && second.every((option) => known.has(option));
}
