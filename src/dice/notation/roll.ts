// Dice are rolled from left to right, and each is finished before the next. Saved seeds depend on that.
import type { RandomGenerator } from "pure-rand/types/RandomGenerator";
import { sum } from "../distribution.js";
import { wholeBetween } from "../seed.js";
import { type Group, isWithin, keptOf, operate, type Pool, sizeOf, type Term, worth } from "./term.js";

export function rollTerm(term: Term, generator: RandomGenerator): number {
  if (term.kind === "pool") return rollPool(term, generator);
  if (term.kind === "number") return term.value;
  if (term.kind === "group") return rollGroup(term, generator);
  return operate(term.kind, rollTerm(term.left, generator), rollTerm(term.right, generator));
}

function rollGroup({ members, kept }: Group, generator: RandomGenerator): number {
  const totals = members.map((member) => rollTerm(member, generator));
  return sum(keptOf(totals, kept));
}

function rollPool(pool: Pool, generator: RandomGenerator): number {
  const { count, faces, reroll, explosion, clamp, kept, success } = pool;
  if (reroll || explosion || clamp || kept || success) return rollModified(pool, generator);
  let total = 0;
  for (let die = 0; die < count; die++) total += wholeBetween(generator, faces.min, faces.max);
  return total;
}

function rollModified(pool: Pool, generator: RandomGenerator): number {
  const { count, explosion, kept } = pool;
  const values: number[] = [];
  for (let die = 0; die < count; die++) {
    let carried = 0;
    let face = rollFace(pool, generator);
    for (; explosion && isWithin(face, explosion.on); face = rollFace(pool, generator)) {
      if (explosion.compounds) carried += face;
      else values.push(face);
    }
    values.push(carried + face);
  }
  let total = 0;
  for (const value of kept ? keptOf(values, kept) : values) total += worth(pool, value);
  return total;
}

function rollFace({ faces, reroll }: Pool, generator: RandomGenerator): number {
  const face = wholeBetween(generator, faces.min, faces.max);
  if (reroll === undefined || !isWithin(face, reroll.on)) return face;
  if (reroll.isOnce) return wholeBetween(generator, faces.min, faces.max);
  // One roll among the other faces stands for all the rerolls.
  const other = wholeBetween(generator, faces.min, faces.max - sizeOf(reroll.on));
  return other < reroll.on.min ? other : other + sizeOf(reroll.on);
}
