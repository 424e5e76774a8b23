import { quote } from "../base/error.js";
import { LIMITS } from "../base/limits.js";
import { binomial, type Distribution, sum, tooManyResults } from "./distribution.js";
import { type DiceGroup, parseNotation } from "./notation.js";

/** Each exploding die is followed until less than this chance is left. */
const NEGLIGIBLE = 1e-21;
/** Multiplications; a few seconds' worth. */
const MOST_WORK = 2e9;

/** The totals that `dice.roll(text)` can give, lowest first. */
export function rollDistribution(text: string): Distribution {
  const { constant, groups } = parseNotation(text);
  if (!isWithinReach(groups)) throw tooManyResults(`The roll ${quote(text)}`);

  let total: Totals = { lowest: constant, chances: Float64Array.of(1), rest: 0 };
  for (const group of groups) {
    const totals = group.keep === group.count ? sumAll(group) : sumKept(group);
    total = add(total, group.sign === 1 ? totals : negate(totals));
  }
  // Without explosions every total in the range can come up, even where its chance has rounded to 0.
  const isPossible = (index: number): boolean => total.chances[index] > 0 || total.rest === 0;
  const indexes = [...total.chances.keys()].filter(isPossible);
  return {
    values: indexes.map((index) => total.lowest + index),
    chances: indexes.map((index) => total.chances[index]),
    rest: total.rest,
  };
}

/** `chances[i]` is the chance of the total `lowest + i`. */
interface Totals {
  lowest: number;
  chances: Float64Array;
  rest: number;
}

function isWithinReach(groups: readonly DiceGroup[]): boolean {
  let work = 0;
  let width = 1;
  for (const { count, sides, explodes, keep } of groups) {
    const faces = explodes ? sides * Math.ceil(Math.log(NEGLIGIBLE) / Math.log(1 / sides) + 1) : sides;
    const keepsAll = keep === count;
    const groupWidth = keepsAll && explodes ? 4 * count * sides + faces : keep * faces;
    work += keepsAll ? 3 * count * groupWidth : faces * keep * (20 * count + (keep * groupWidth) / 12);
    work += width * groupWidth;
    width += groupWidth;
  }
  return work <= MOST_WORK && width <= LIMITS.pathsPerStep + 1;
}

function sumAll({ count, sides, explodes }: Pick<DiceGroup, "count" | "sides" | "explodes">): Totals {
  let totals: Totals = { lowest: 0, chances: Float64Array.of(1), rest: 0 };
  for (let die = 0; die < count; die++) {
    const chances = slidingSums(totals.chances, explodes ? sides - 1 : sides, 1 / sides);
    totals = { lowest: totals.lowest + 1, chances, rest: totals.rest };
    if (explodes) totals = addExplosions(totals, sides);
  }
  return totals;
}

/**
 * The sum of each run of `width` neighbors, times `scale`: what adding one die does. Each run is the tail of one
 * block plus the head of the next, so a die costs the same however many sides it has.
 */
function slidingSums(chances: Float64Array, width: number, scale: number): Float64Array {
  const sums = new Float64Array(chances.length + width - 1);
  for (let block = 0; block < chances.length; block += width) {
    let head = 0;
    for (let index = block; index < block + width; index++) {
      if (index < chances.length) head += chances[index];
      sums[index] += head * scale;
    }
    let tail = 0;
    for (let index = Math.min(block + width, chances.length) - 1; index > block; index--) {
      tail += chances[index];
      sums[index + width - 1] += tail * scale;
    }
  }
  return sums;
}

/** Adds any number of top faces to the last die, each `sides` times less likely than one fewer. */
function addExplosions({ lowest, chances, rest }: Totals, sides: number): Totals {
  const exploded: number[] = [];
  let beyond = 1;
  while (exploded.length < chances.length || beyond > NEGLIGIBLE) {
    const from = exploded.length;
    for (let index = from; index < from + sides; index++) {
      exploded.push((chances[index] ?? 0) + (index >= sides ? exploded[index - sides] / sides : 0));
    }
    beyond = sum(exploded, from) / (sides - 1);
  }
  while (beyond + exploded[exploded.length - 1] <= NEGLIGIBLE) beyond += exploded.pop() ?? 0;
  return { lowest, chances: Float64Array.from(exploded), rest: rest + beyond };
}

/** Goes through the faces from the kept end, deciding how many of the dice not yet placed show each. */
function sumKept({ count, sides, explodes, keep, keepsHighest }: DiceGroup): Totals {
  if (keep === 0) return { lowest: 0, chances: Float64Array.of(1), rest: 0 };
  const die = sumAll({ count: 1, sides, explodes });
  const faces = keepsHighest ? die.chances.toReversed() : die.chances;
  const later = new Float64Array(faces.length);
  for (let face = faces.length - 2; face >= 0; face--) later[face] = later[face + 1] + faces[face + 1];

  // byPlaced[n][t]: the chance that exactly n dice are placed, and that their faces' indexes add up to t.
  const byPlaced = Array.from({ length: keep + 1 }, (_, placed) => new Float64Array(placed * (faces.length - 1) + 1));
  byPlaced[0][0] = 1;
  for (let face = 0; face < faces.length; face++) {
    if (faces[face] === 0) continue;
    for (let placed = keep - 1; placed >= 0; placed--) {
      const split = binomial(count - placed, faces[face], later[face]);
      const from = byPlaced[placed];
      for (let shown = keep - placed; shown > 0; shown--) {
        const chance = placed + shown === keep ? sum(split, shown) : split[shown];
        const into = byPlaced[placed + shown];
        for (let total = 0; total <= placed * face; total++) into[total + shown * face] += from[total] * chance;
      }
      for (let total = 0; total <= placed * face; total++) from[total] *= split[0];
    }
  }
  return { lowest: keep, chances: keepsHighest ? byPlaced[keep].reverse() : byPlaced[keep], rest: count * die.rest };
}

function negate({ lowest, chances, rest }: Totals): Totals {
  return { lowest: 1 - lowest - chances.length, chances: chances.toReversed(), rest };
}

function add(left: Totals, right: Totals): Totals {
  const chances = new Float64Array(left.chances.length + right.chances.length - 1);
  for (let i = 0; i < left.chances.length; i++) {
    for (let j = 0; j < right.chances.length; j++) chances[i + j] += left.chances[i] * right.chances[j];
  }
  return { lowest: left.lowest + right.lowest, chances, rest: left.rest + right.rest };
}
