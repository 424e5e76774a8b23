import { binomial, sum } from "../distribution.js";
import { type Face, sumKept } from "./kept-totals.js";
import { isWithin, type Pool, sizeOf, worth } from "./term.js";
import { addDie, addExplosions, mostExplosions, NO_DICE, runsOf, type Spend, type Totals } from "./totals.js";

/** The chances of the totals of some like dice. */
export function poolTotals(pool: Pool, spend: Spend): Totals {
  const { count, explosion, kept, success } = pool;
  if (count === 0 || (kept && kept.from === kept.to)) return NO_DICE;
  const keepsAll = kept === undefined || (kept.from === 0 && kept.to === count && explosion?.compounds !== false);
  const { faces, rest } = explosion?.compounds && (success || !keepsAll) ? compoundDie(pool, spend) : plainDie(pool);
  const totals = kept && !keepsAll ? sumKept(faces, count, kept, spend) : sumAll(faces, count, spend);
  return { ...totals, rest: totals.rest + count * rest };
}

/** A die's faces, lowest first, and the chance of those left out. */
interface Die {
  faces: Face[];
  rest: number;
}

function plainDie(pool: Pool): Die {
  const { reroll, explosion } = pool;
  const sides = sizeOf(pool.faces);
  const rerolled = reroll ? sizeOf(reroll.on) : 0;
  const faces: Face[] = [];
  for (let value = pool.faces.min; value <= pool.faces.max; value++) {
    const stands = reroll && isWithin(value, reroll.on) ? 0 : 1;
    const chance = reroll?.isOnce ? (stands + rerolled / sides) / sides : stands / (sides - rerolled);
    const explodes = explosion !== undefined && isWithin(value, explosion.on);
    if (chance > 0) faces.push({ worth: worth(pool, value), chance, explodes });
  }
  return { faces, rest: 0 };
}

/** A die with its explosions added to it, as one die of many faces. */
function compoundDie(pool: Pool, spend: Spend): Die {
  const { lowest, chances, rest } = sumAll(plainDie({ ...pool, success: undefined }).faces, 1, spend);
  const all = Array.from(chances, (chance, index) => ({ worth: worth(pool, lowest + index), chance, explodes: false }));
  const faces = all.filter(({ chance }) => chance > 0);
  // Where every value left out is worth the same, nothing need be left out.
  const [next, last] = [lowest + chances.length, Number.POSITIVE_INFINITY];
  const isSettled = pool.success && [pool.success.min, pool.success.max].every((end) => end < next || end === last);
  if (!isSettled) return { faces, rest };
  return { faces: [...faces, { worth: worth(pool, next), chance: rest, explodes: false }], rest: 0 };
}

function sumAll(faces: readonly Face[], count: number, spend: Spend): Totals {
  // An explosion that is worth nothing is only a reroll.
  const counted = faces.filter((face) => !face.explodes || face.worth > 0);
  const [stops, bursts] = [false, true].map((explodes) => counted.filter((face) => face.explodes === explodes));
  const whole = counted.length < faces.length ? chanceOf(counted) : 1;
  const die = totalsOf(stops, stops.length < faces.length ? chanceOf(stops) : 1);
  if (bursts.length === 0 && die.chances.length === 2) {
    const chances = Float64Array.from(binomial(count, die.chances[1], die.chances[0]));
    return { lowest: count * die.lowest, chances, rest: 0 };
  }

  const runs = runsOf(die);
  const burst = bursts.length === 0 ? undefined : totalsOf(bursts, whole);
  const stop = chanceOf(stops) / whole;
  const spread = count * (die.chances.length - 1);
  const tail = burst ? (burst.lowest + burst.chances.length) * mostExplosions(count, stop) : 0;
  spend(count * (spread / 2 + tail) * (2 * runs.length + (burst ? 2 + 2 * burst.chances.length : 0)), spread + tail);
  let totals = NO_DICE;
  for (let added = 0; added < count; added++) {
    totals = addDie(totals, die, runs);
    if (burst) totals = addExplosions(totals, burst, stop);
  }
  return totals;
}

function chanceOf(faces: readonly Face[]): number {
  return sum(faces.map(({ chance }) => chance));
}

/** The chances of the faces' worths, as shares of `whole`. */
function totalsOf(faces: readonly Face[], whole: number): Totals {
  const lowest = faces.reduce((least, face) => Math.min(least, face.worth), Number.POSITIVE_INFINITY);
  const highest = faces.reduce((most, face) => Math.max(most, face.worth), lowest);
  const chances = new Float64Array(highest - lowest + 1);
  for (const face of faces) chances[face.worth - lowest] += face.chance / whole;
  return { lowest, chances, rest: 0 };
}
