import { sum } from "../../dice/distribution.js";
import { fixedRandom } from "../../dice/steering.js";
import type { Goal } from "../../game/goal.js";
import { STEPS } from "../../game/referee.js";
import type { Team } from "../../game/seats.js";
import { measureObjective } from "../decisions/objective.js";
import type { Effort } from "../effort.js";
import { addBestPlay, bestShares } from "./best-reply.js";
import { type Equilibrium, minimizeRegret } from "./regret.js";
import {
  earningsOf,
  evenShares,
  expectedOf,
  type Payoffs,
  planOf,
  plansOf,
  type SequenceForm,
  stakesOf,
} from "./sequence-form.js";
import type { InformationSets, Profile } from "./tree.js";

/** The lists are by the tree's seat. */
export interface UnrolledGame {
  form: SequenceForm;
  teams: Team[];
  goals: Goal[];
  effort: Effort;
}

export interface Play {
  profile: Profile;
  payoffs: Payoffs[];
  /** For each of the seats whose play was not given. */
  gains: number[];
  /** Those seats are two, and opposed. */
  isConstantSum: boolean;
}

/** Partners try up to so many ways to agree, for as long as that takes no more than this part of the effort. */
const CONVENTIONS = { most: 20, effort: 0.02 };
/** Sums that differ by less than this fraction differ by rounding. */
const ROUNDING = 1e-12;

/** `given` has the shares of any seat whose play is settled already. */
export function bestPlayIn(
  { form, teams, goals, effort }: UnrolledGame,
  given: readonly (Float64Array | undefined)[],
): Play {
  const { chain, seats } = form.tree;
  const isFree = (_: unknown, seat: number): boolean => given[seat] === undefined;
  const plans = given.map((shares, seat) => shares && planOf(seats[seat], shares));
  // To the others, such a seat is as good as dice.
  const amongFree = ({ amounts, sequences }: Payoffs): Payoffs => ({
    amounts: plans.reduce<Float64Array>(
      (sofar, plan, seat) => (plan ? sofar.map((amount, term) => amount * plan[sequences[seat][term]]) : sofar),
      amounts,
    ),
    sequences: sequences.filter(isFree),
  });
  const payoffs = goals.map((goal) => form.payoffsFor(goal));
  const [free, stakes] = [seats.filter(isFree), payoffs.filter(isFree).map(amongFree)];

  let found: Equilibrium = { profile: [], gains: [] };
  if (free.length > 1) found = equilibriumOf(free, stakes, new Set(teams.filter(isFree)).size, effort);
  else if (free.length === 1) {
    // Of the choices that tie, it takes the quickest to an ending.
    const steps = form.payoffs(measureObjective(chain, STEPS, { player: false, rival: true }), -1, 0);
    const earnings = [stakes[0], amongFree(steps)].map((terms) => earningsOf(terms, 0, [evenShares(free[0])]));
    found = { profile: [bestShares(free[0], earnings)], gains: [0] };
  }
  const profile = seats.map((sets, seat) => given[seat] ?? found.profile[free.indexOf(sets)]);
  return { profile, payoffs, gains: found.gains, isConstantSum: free.length === 2 && isConstantSum(free, stakes) };
}

/** Partners start from uneven mixes, to settle which of two like signals means what. A lone team keeps its best way. */
function equilibriumOf(seats: InformationSets[], payoffs: Payoffs[], teams: number, effort: Effort): Equilibrium {
  const random = teams < seats.length ? fixedRandom(0) : undefined;
  const worthOf = ({ profile }: Equilibrium): number => expectedOf(payoffs[0], plansOf(seats, profile));
  let best = minimizeRegret(seats, payoffs, effort, random);
  for (let tries = 1; teams === 1 && tries < CONVENTIONS.most && effort.spent < CONVENTIONS.effort; tries++) {
    const other = minimizeRegret(seats, payoffs, effort, random);
    if (worthOf(other) > worthOf(best)) best = other;
  }
  return best;
}

/** Whether neither of two seats can change the sum of their payoffs, against a mix that has no pattern to hide that. */
function isConstantSum(seats: InformationSets[], payoffs: readonly Payoffs[]): boolean {
  const random = fixedRandom(1);
  const plans = seats.map((sets) => planOf(sets, evenShares(sets, random)));
  const stakes = sum(payoffs.map((terms) => stakesOf(terms, plans)));
  return seats.every((sets, seat) => {
    const [own, other] = payoffs.map((terms) => earningsOf(terms, seat, plans));
    const sums = own.map((amount, sequence) => amount + other[sequence]);
    const opposites = sums.map((amount) => -amount);
    return addBestPlay(sets, sums)[0] + addBestPlay(sets, opposites)[0] <= ROUNDING * stakes;
  });
}
