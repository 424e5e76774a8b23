// The way into this folder: the best play of seats that each know only what they have seen.
import { actionCount, type Chain, hasRemainder, type Observations, optionsOf } from "../../chain/chain.js";
import { fixedRandom } from "../../dice/steering.js";
import { RowTable } from "../../explore/states/row-table.js";
import type { Goal } from "../../game/goal.js";
import { STEPS } from "../../game/referee.js";
import type { Team } from "../../game/seats.js";
import { measureObjective, objectiveFor, remainderObjective } from "../decisions/objective.js";
import { Workspace } from "../decisions/workspace.js";
import { type Allowance, Effort } from "../effort.js";
import { LoopSolver } from "../loops/loop-solver.js";
import { goalIn, type SolvedChain, type SolveRequest, solveChain } from "../solve-chain.js";
import { openingOf, policyOf } from "./advice.js";
import { addBestPlay, bestShares } from "./best-reply.js";
import { boundedFigures } from "./bounds.js";
import { playedChain } from "./played-chain.js";
import { type Equilibrium, minimizeRegret } from "./regret.js";
import { earningsOf, evenShares, expectedOf, type Payoffs, plansOf, SequenceForm, stakesOf } from "./sequence-form.js";
import { decidingSeats, unroll } from "./tree.js";

export interface SeatedRequest extends Allowance {
  teams: readonly Team[];
}

export interface SecretsRequest extends SolveRequest {
  teams: readonly Team[];
  seatNames: readonly string[];
}

/** A chance of the unexplored part that is no more than this touches no digit of a report. */
const NEGLIGIBLE = 1e-13;
/** Partners try up to so many ways to agree, for as long as that takes no more than this part of the effort. */
const CONVENTIONS = { most: 20, effort: 0.02 };
/** Sums that differ by less than this fraction differ by rounding. */
const ROUNDING = 1e-12;

/** Whether a seat may have to choose without knowing the position. If none does, the game is as good as face up. */
export function hasSecrets(chain: Chain): boolean {
  const { observations, nodes, menus, menuOf } = chain;
  if (observations === undefined) return false;
  return decidingSeats(chain).some((seat) => {
    const seen = new RowTable();
    for (let node = 0; node < nodes; node++) {
      if (actionCount(chain, node) === 1 || optionsOf(menus[menuOf[node]], seat).length < 2) continue;
      if (seen.add(observations[seat].subarray(2 * node), 2, node) !== node) return true;
    }
    return false;
  });
}

/** Throws `outOfReach` where the seats' pasts are too many. */
export function solveSecrets(chain: Chain, request: SecretsRequest): SolvedChain {
  const { form, teams, goals, effort } = unrolled(chain, request);
  const { tree } = form;
  // No way of playing comes to the unexplored part more often than all of them together.
  const escapes = hasRemainder(chain) ? form.payoffs(remainderObjective(chain, true)).amounts : [];
  const gap = Math.min(
    1,
    [...escapes].reduce((sum, chance) => sum + chance, 0),
  );

  // Exploring may ask for the gap many times, and needs no more.
  let found: (Equilibrium & { payoffs: Payoffs[] }) | undefined;
  const solve = (): NonNullable<typeof found> => {
    if (found !== undefined) return found;
    const payoffs = goals.map((goal) => payoffsFor(form, goal));
    const play = payoffs.length === 1 ? bestAlone(form, payoffs[0]) : equilibriumOf(form, payoffs, teams, effort);
    found = { ...play, payoffs };
    return found;
  };
  return {
    gap,
    regret: 0,
    isTight: gap <= NEGLIGIBLE,
    describe() {
      const { profile, gains, payoffs } = solve();
      const { figures, notices } = solveChain(playedChain(tree, profile), request).describe();
      const opening = openingOf(tree, profile, request.seatNames);
      const played = { ...figures, ...(opening && { opening }) };
      if (gains.length === 1)
        return { figures: gap === 0 ? played : boundedFigures(played, goals, gains, gap), notices };
      const proved = { ...played, gain: Math.max(...gains) + gap };
      if (isConstantSum(form, payoffs)) return { figures: boundedFigures(proved, goals, gains, gap), notices };
      return { figures: { ...proved, method: "equilibrium" }, notices };
    },
    policy: () => policyOf(form, solve().profile, solve().payoffs, goals, goalIn(chain, request.goal) ?? request.goal),
  };
}

/** The teams and the goals are by the tree's seat. */
export function unrolled(
  chain: Chain,
  request: SeatedRequest,
): { form: SequenceForm; teams: Team[]; goals: Goal[]; effort: Effort } {
  const effort = new Effort(request, chain.nodes);
  const loops = new LoopSolver(chain.nodes, effort);
  const tree = unroll(new Workspace(chain, loops, effort), chain.observations as Observations);
  const teams = tree.seats.map(({ seat }) => request.teams.find(({ seats }) => seats.includes(seat)) as Team);
  // The part explored may be too small to have met a goal's measure yet.
  const goals = teams.map(({ goal }) => goalIn(chain, goal) ?? { maximize: chain.outcomes[0] });
  return { form: new SequenceForm(tree, loops), teams, goals, effort };
}

export function payoffsFor(form: SequenceForm, goal: Goal): Payoffs {
  return form.payoffs(objectiveFor(form.tree.chain, goal), "maximize" in goal ? 1 : -1);
}

/** Of the choices that tie, it takes the quickest to an ending. */
function bestAlone(form: SequenceForm, payoffs: Payoffs): Equilibrium {
  const { chain, seats } = form.tree;
  const plans = plansOf(seats, [evenShares(seats[0])]);
  const steps = form.payoffs(measureObjective(chain, STEPS, { player: false, rival: true }), -1, 0);
  const earnings = [payoffs, steps].map((terms) => earningsOf(terms, 0, plans));
  return { profile: [bestShares(seats[0], earnings)], gains: [0] };
}

/** Partners start from uneven mixes, to settle which of two like signals means what. One team keeps its best way. */
function equilibriumOf(form: SequenceForm, payoffs: Payoffs[], teams: readonly Team[], effort: Effort): Equilibrium {
  const { seats } = form.tree;
  const sides = new Set(teams).size;
  const random = sides < seats.length ? fixedRandom(0) : undefined;
  const worthOf = ({ profile }: Equilibrium): number => expectedOf(payoffs[0], plansOf(seats, profile));
  let best = minimizeRegret(seats, payoffs, effort, random);
  for (let tries = 1; sides === 1 && tries < CONVENTIONS.most && effort.spent < CONVENTIONS.effort; tries++) {
    const other = minimizeRegret(seats, payoffs, effort, random);
    if (worthOf(other) > worthOf(best)) best = other;
  }
  return best;
}

/** Whether there are two seats, and neither can change the sum of their payoffs against a mix that hides no pattern. */
function isConstantSum({ tree: { seats } }: SequenceForm, payoffs: readonly Payoffs[]): boolean {
  if (seats.length !== 2) return false;
  const random = fixedRandom(1);
  const plans = plansOf(
    seats,
    seats.map((sets) => evenShares(sets, random)),
  );
  const stakes = payoffs.reduce((sum, terms) => sum + stakesOf(terms, plans), 0);
  return seats.every((sets, seat) => {
    const [own, other] = payoffs.map((terms) => earningsOf(terms, seat, plans));
    const [most, least] = [1, -1].map(
      (sign) =>
        sign *
        addBestPlay(
          sets,
          own.map((amount, at) => sign * (amount + other[at])),
        )[0],
    );
    return most - least <= ROUNDING * stakes;
  });
}
