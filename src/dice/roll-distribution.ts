import { quote } from "../base/error.js";
import { LIMITS } from "../base/limits.js";
import { type Distribution, sum, tooManyResults } from "./distribution.js";
import { poolTotals } from "./notation/pool-totals.js";
import { type Group, keptOf, type Operation, operate, type Term } from "./notation/term.js";
import type { Spend, Totals } from "./notation/totals.js";
import { parseNotation } from "./notation.js";

/** Multiplications; a few seconds' worth. */
const MOST_WORK = 2.5e9;
/** A look-up by a number, and by a list, in multiplications. */
const [MAP_WORK, LIST_WORK] = [30, 500];

/** The totals that `dice.roll(text)` can give, lowest first. */
export function rollDistribution(text: string, mostWork = MOST_WORK): Distribution {
  let workLeft = mostWork;
  return distributionOf(parseNotation(text).term, (work, totals = 0) => {
    workLeft -= work;
    if (workLeft < 0 || totals > LIMITS.rollTotals) throw tooManyResults(`The roll ${quote(text)}`);
  });
}

function distributionOf(term: Term, spend: Spend): Distribution {
  if (term.kind === "number") return { values: [term.value], chances: [1], rest: 0 };
  if (term.kind === "pool") return possibleTotals(poolTotals(term, spend));
  if (term.kind === "group") return keepAmong(term, spend);
  return combine(term.kind, distributionOf(term.left, spend), distributionOf(term.right, spend), spend);
}

/** A 0 amid the totals is a gap. At either end it is a chance too small to hold, unless explosions have no end. */
function possibleTotals({ lowest, chances, rest }: Totals): Distribution {
  const [first, last] = [chances.findIndex(Boolean), chances.findLastIndex(Boolean)];
  const isPossible = (index: number): boolean => chances[index] > 0 || (rest === 0 && (index < first || index > last));
  const indexes = [...chances.keys()].filter(isPossible);
  return { values: indexes.map((index) => lowest + index), chances: indexes.map((index) => chances[index]), rest };
}

function combine(kind: Operation["kind"], left: Distribution, right: Distribution, spend: Spend): Distribution {
  const pairs = left.values.length * right.values.length;
  const width = spanOf(left) + spanOf(right) + 1;
  const rest = left.rest + right.rest;
  if ((kind === "+" || kind === "-") && width <= Math.min(2 * pairs, LIMITS.rollTotals)) {
    spend(2 * pairs);
    return { ...addDensely(left, right, kind === "+" ? 1 : -1, width), rest };
  }
  spend(pairs * MAP_WORK);
  const chances = new Map<number, number>();
  for (const [i, a] of left.values.entries()) {
    for (const [j, b] of right.values.entries()) {
      addChance(chances, operate(kind, a, b), left.chances[i] * right.chances[j]);
    }
    spend(0, chances.size);
  }
  return sorted(chances, rest);
}

/** The same as `combine`, many times quicker, for totals that lie close together. */
function addDensely(left: Distribution, right: Distribution, sign: number, width: number): Omit<Distribution, "rest"> {
  const least = Math.min(sign * right.values[0], sign * right.values[right.values.length - 1]);
  const offsets = Int32Array.from(right.values, (value) => sign * value - least);
  const theirs = Float64Array.from(right.chances);
  const [chances, isPossible] = [new Float64Array(width), new Uint8Array(width)];
  for (const [i, value] of left.values.entries()) {
    const [start, ours] = [(value - left.values[0]) | 0, left.chances[i]];
    for (let j = 0; j < offsets.length; j++) {
      chances[start + offsets[j]] += ours * theirs[j];
      isPossible[start + offsets[j]] = 1;
    }
  }
  const indexes = [...chances.keys()].filter((index) => isPossible[index]);
  return { values: indexes.map((at) => left.values[0] + least + at), chances: indexes.map((at) => chances[at]) };
}

/** Adds one member at a time, remembering only the totals that could still be kept. */
function keepAmong({ members, kept }: Group, spend: Spend): Distribution {
  let leaders = new Map<string, number>([["[]", 1]]);
  let rest = 0;
  for (const member of members) {
    const { values, chances, rest: memberRest } = distributionOf(member, spend);
    spend(leaders.size * values.length * LIST_WORK);
    const next = new Map<string, number>();
    for (const [key, chance] of leaders) {
      const earlier: number[] = JSON.parse(key);
      for (const [index, value] of values.entries()) {
        addChance(next, `[${keptOf([...earlier, value], { ...kept, from: 0 })}]`, chance * chances[index]);
      }
    }
    leaders = next;
    rest += memberRest;
  }
  const chances = new Map<number, number>();
  for (const [key, chance] of leaders) addChance(chances, sum(JSON.parse(key), kept.from), chance);
  return sorted(chances, rest);
}

function spanOf({ values }: Distribution): number {
  return values[values.length - 1] - values[0];
}

function addChance<Key>(chances: Map<Key, number>, key: Key, chance: number): void {
  chances.set(key, (chances.get(key) ?? 0) + chance);
}

function sorted(chances: Map<number, number>, rest: number): Distribution {
  const entries = [...chances].sort(([a], [b]) => a - b);
  return { values: entries.map(([value]) => value), chances: entries.map(([, chance]) => chance), rest };
}
