// Discounted counterfactual regret minimization, in its predictive form. Round after round, each seat in turn moves toward
// the options that it regrets not having taken, and supposes that the next round will be like the last. That prediction
// settles the example of the pretender in 150 rounds, which takes 50,000 without. Where two seats are opposed, their
// average play comes ever closer to an equilibrium. Elsewhere it mostly does, and the best replies say how close it is.
import { sum } from "../../dice/distribution.js";
import type { Random } from "../../dice/steering.js";
import type { Effort } from "../effort.js";
import { gainsOf } from "./best-reply.js";
import { earningsOf, evenShares, type Payoffs, planOf, stakesOf } from "./sequence-form.js";
import type { InformationSets, Profile } from "./tree.js";

export interface Equilibrium {
  profile: Profile;
  /** By seat: what its best reply would add. */
  gains: number[];
}

/** The powers of the round's number by which its regrets and its plan outweigh earlier ones. */
const FORGETTING = { regrets: 2.3, plans: 5 };
/** Of the stakes: the gains at which to stop, and those that will do once `BRIEF_WORK` is spent. */
const TIGHT = 1e-10;
const CLOSE = 1e-5;
const BRIEF_WORK = 5e7;
/** Play is taken to go round in circles if so many times the rounds have not halved the gains. */
const PATIENCE = 30;
/** What a round costs for each term and sequence, in multiplications. */
const WORK_PER_ENTRY = 3;
/** An average never quite forgets the first rounds. A share under this is taken for their trace. */
const TRACE = 1e-6;

/** With `random`, the seats start from uneven mixes. */
export function minimizeRegret(
  seats: readonly InformationSets[],
  payoffs: readonly Payoffs[],
  effort: Effort,
  random?: Random,
): Equilibrium {
  const learners = seats.map((sets) => new RegretMatcher(sets, random));
  const plans = learners.map(({ plan }) => plan);
  const firstStakes = Math.max(...payoffs.map((terms) => stakesOf(terms, plans)));
  const entries = seats.reduce((all, { sequences }, seat) => all + 2 * sequences + payoffs[seat].amounts.length, 0);
  const begun = effort.work;
  let best: Equilibrium = { profile: [], gains: [Number.POSITIVE_INFINITY] };
  let progress = { gain: Number.POSITIVE_INFINITY, round: 0 };
  for (let round = 1, nextProof = 1; ; round++) {
    for (let seat = 0; seat < seats.length; seat++) {
      learners[seat].update(earningsOf(payoffs[seat], seat, plans, learners[seat].earnings), round);
    }
    effort.spend(WORK_PER_ENTRY * entries + 100);
    if (round < nextProof && effort.spent < 1) continue;
    nextProof = 1.2 * round + 4;
    // Where the seats aren't opposed, their present play often settles long before its average does.
    for (const weights of [learners.map(({ average }) => average), plans]) {
      const profile = seats.map((sets, seat) => sharesOf(sets, weights[seat], learners[seat].shares));
      const gains = gainsOf(seats, payoffs, profile);
      if (sum(gains) < sum(best.gains)) best = { profile, gains };
    }
    const gain = sum(best.gains);
    if (gain <= progress.gain / 2) progress = { gain, round };
    const stakes = Math.max(firstStakes, ...payoffs.map((terms) => stakesOf(terms, plans)));
    const isBrief = effort.work - begun < BRIEF_WORK;
    const isStuck = !isBrief && round > PATIENCE * progress.round;
    if (gain <= stakes * (isBrief ? TIGHT : CLOSE) || isStuck || effort.spent >= 1) return best;
  }
}

/** Each list is by sequence. */
class RegretMatcher {
  readonly shares: Float64Array;
  readonly plan: Float64Array;
  /** The sum of its plans, with more weight on the later. */
  readonly average: Float64Array;
  readonly earnings: Float64Array;
  private readonly regrets: Float64Array;

  constructor(
    private readonly sets: InformationSets,
    random: Random | undefined,
  ) {
    [this.average, this.earnings, this.regrets] = [0, 1, 2].map(() => new Float64Array(sets.sequences));
    this.shares = evenShares(sets, random);
    this.plan = planOf(sets, this.shares);
  }

  update(earnings: Float64Array, round: number): void {
    const { shares, regrets, plan, average } = this;
    const { count, first, parents } = this.sets;
    const kept = round ** FORGETTING.regrets / (round ** FORGETTING.regrets + 1);
    const weight = round ** FORGETTING.plans;
    for (let set = count - 1; set >= 0; set--) {
      const start = first[set];
      const end = first[set + 1];
      let worth = 0;
      for (let option = start; option < end; option++) worth += shares[option] * earnings[option];
      earnings[parents[set]] += worth;
      let total = 0;
      for (let option = start; option < end; option++) {
        const latest = earnings[option] - worth;
        regrets[option] = kept * Math.max(0, regrets[option] + latest);
        total += Math.max(0, regrets[option] + latest);
      }
      for (let option = start; total > 0 && option < end; option++) {
        shares[option] = Math.max(0, regrets[option] + (earnings[option] - worth)) / total;
      }
    }
    planOf(this.sets, shares, plan);
    for (let sequence = 0; sequence < plan.length; sequence++) average[sequence] += weight * plan[sequence];
  }
}

/** In proportion to the weights, or in a set that has none, as `otherwise`. */
function sharesOf({ count, first }: InformationSets, weights: Float64Array, otherwise: Float64Array): Float64Array {
  const shares = otherwise.slice();
  for (let set = 0; set < count; set++) {
    const start = first[set];
    const end = first[set + 1];
    let [total, kept] = [0, 0];
    for (let option = start; option < end; option++) total += weights[option];
    for (let option = start; option < end; option++) if (weights[option] > TRACE * total) kept += weights[option];
    for (let option = start; kept > 0 && option < end; option++) {
      shares[option] = weights[option] > TRACE * total ? weights[option] / kept : 0;
    }
  }
  return shares;
}
