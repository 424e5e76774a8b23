// One seat's best play against the others' as it stands, by backward induction over what it can tell apart.
import { earningsOf, type Payoffs, plansOf } from "./sequence-form.js";
import type { InformationSets, Profile } from "./tree.js";

/** Equal worths that were added up in different ways can differ by this fraction. */
const ROUNDING = 1e-12;

/** By seat: what it would add to its payoff with its best reply, if the others kept to the profile. */
export function gainsOf(seats: readonly InformationSets[], payoffs: readonly Payoffs[], profile: Profile): number[] {
  const plans = plansOf(seats, profile);
  return seats.map((sets, seat) => {
    const earnings = earningsOf(payoffs[seat], seat, plans);
    let expected = 0;
    for (let sequence = 0; sequence < earnings.length; sequence++)
      expected += plans[seat][sequence] * earnings[sequence];
    const best = addBestPlay(sets, earnings)[0];
    return best - expected > ROUNDING * Math.abs(best) ? best - expected : 0;
  });
}

/** Adds to what each sequence earns all that the best play earns after it. Sequence 0 then has the best reply's worth. */
export function addBestPlay({ count, first, parents }: InformationSets, earnings: Float64Array): Float64Array {
  for (let set = count - 1; set >= 0; set--) {
    let best = earnings[first[set]];
    for (let sequence = first[set] + 1; sequence < first[set + 1]; sequence++)
      best = Math.max(best, earnings[sequence]);
    earnings[parents[set]] += best;
  }
  return earnings;
}

/**
 * The shares of a best reply, by sequence. Each list of `earnings` settles what ties by those before it, and what
 * still ties is shared evenly.
 */
export function bestShares(sets: InformationSets, earnings: readonly Float64Array[]): Float64Array {
  const { count, first, parents } = sets;
  const worths = earnings.map((list) => list.slice());
  const shares = new Float64Array(sets.sequences).fill(1);
  for (let set = count - 1; set >= 0; set--) {
    const [start, end] = [first[set], first[set + 1]];
    let ties = end - start;
    for (const worth of worths) {
      let best = Number.NEGATIVE_INFINITY;
      for (let option = start; option < end; option++) if (shares[option] > 0) best = Math.max(best, worth[option]);
      for (let option = start; option < end; option++) {
        if (shares[option] === 0 || best - worth[option] <= ROUNDING * Math.abs(best)) continue;
        shares[option] = 0;
        ties--;
      }
      worth[parents[set]] += best;
    }
    for (let option = start; option < end; option++) shares[option] /= ties;
  }
  return shares;
}
