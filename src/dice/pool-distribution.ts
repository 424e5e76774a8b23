import { LIMITS } from "../base/limits.js";
import { binomial, type Distribution, tooManyResults } from "./distribution.js";

/** The dice in all the hands of one pool; about 160 MB. */
const MOST_DICE_HELD = 20_000_000;

/** Every sorted hand that `dice.pool(count, sides)` can give. */
export function poolDistribution(count: number, sides: number | readonly number[]): Distribution<readonly number[]> {
  const listed = typeof sides === "number" ? Array.from({ length: sides }, (_, index) => index + 1) : sides;
  const copies = new Map<number, number>();
  for (const face of listed.toSorted((a, b) => b - a)) copies.set(face, (copies.get(face) ?? 0) + 1);

  let handCount = 1;
  for (let die = 1; die <= count; die++) handCount *= (copies.size - 1 + die) / die;
  if (handCount > LIMITS.pathsPerStep || handCount * count > MOST_DICE_HELD) {
    throw tooManyResults(`A pool of ${count} dice with ${copies.size} faces`);
  }

  // From the highest face down, decide how many of the dice that are left show it.
  const values: number[][] = [];
  const chances: number[] = [];
  let unfinished = [{ hand: [] as number[], chance: 1 }];
  let lowerFaces = listed.length;
  for (const [face, faceCopies] of copies) {
    lowerFaces -= faceCopies;
    const splits: number[][] = [];
    const next: typeof unfinished = [];
    for (const { hand, chance } of unfinished) {
      const left = count - hand.length;
      splits[left] ??= binomial(left, faceCopies, lowerFaces);
      for (let shown = lowerFaces === 0 ? left : 0; shown <= left; shown++) {
        const longer = hand.concat(new Array(shown).fill(face));
        if (shown < left) next.push({ hand: longer, chance: chance * splits[left][shown] });
        else {
          values.push(longer);
          chances.push(chance * splits[left][shown]);
        }
      }
    }
    unfinished = next;
  }
  return { values, chances, rest: 0 };
}
