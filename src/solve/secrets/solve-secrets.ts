// The way into this folder: the best play of seats that each know only what they have seen.

import { outOfReach } from "../../base/out-of-reach.js";
import { actionCount, type Chain, hasRemainder, type Observations, optionsOf } from "../../chain/chain.js";
import { lookUp, type Policy } from "../../chain/policy.js";
import { sum } from "../../dice/distribution.js";
import { RowTable } from "../../explore/states/row-table.js";
import type { Team } from "../../game/seats.js";
import { remainderObjective } from "../decisions/objective.js";
import { Workspace } from "../decisions/workspace.js";
import { type Allowance, Effort } from "../effort.js";
import { LoopSolver } from "../loops/loop-solver.js";
import { goalIn, type SolvedChain, type SolveRequest, solveChain } from "../solve-chain.js";
import { openingOf, policyOf } from "./advice.js";
import { bestPlayIn, type Play, type UnrolledGame } from "./best-play.js";
import { boundedConditional, boundedFigures } from "./bounds.js";
import { playedChain } from "./played-chain.js";
import { evenShares, SequenceForm } from "./sequence-form.js";
import { decidingSeats, type InformationSets, unroll } from "./tree.js";

export interface SeatedRequest extends Allowance {
  teams: readonly Team[];
}

export interface SecretsRequest extends SolveRequest {
  teams: readonly Team[];
  seatNames: readonly string[];
  slips?: Slips;
}

/** The seats that follow a policy of memories in some of their decisions, and choose at random in the rest. */
export interface Slips {
  policy: Policy;
  /** By seat, for those that do. */
  skills: readonly (number | undefined)[];
}

/** A chance of the unexplored part that is no more than this touches no digit of a report. */
const NEGLIGIBLE = 1e-13;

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
  const game = unrolled(chain, request);
  const { form, goals } = game;
  const { tree } = form;
  // No way of playing comes to the unexplored part more often than all of them together.
  const escapes = hasRemainder(chain) ? form.payoffs(remainderObjective(chain, true)).amounts : new Float64Array();
  const gap = Math.min(1, sum(escapes));
  const given = tree.seats.map((sets) => request.slips && slippingShares(sets, request.slips));

  // Exploring may ask for the gap many times, and needs no more.
  let found: Play | undefined;
  const play = (): Play => {
    found ??= bestPlayIn(game, given);
    return found;
  };
  return {
    gap,
    regret: 0,
    isTight: gap <= NEGLIGIBLE,
    describe() {
      const { profile, gains, isConstantSum } = play();
      const { figures, conditional, notices } = solveChain(playedChain(tree, profile), request).describe();
      const opening = openingOf(tree, profile, request.seatNames);
      const proof = gains.length > 1 && { gain: Math.max(...gains) + gap };
      const played = { ...figures, ...proof, ...(opening && { opening }) };
      if (proof && !isConstantSum) {
        const method = "equilibrium";
        return { figures: { ...played, method }, conditional: conditional && { ...conditional, method }, notices };
      }
      if (!proof && gap === 0) return { figures: played, conditional, notices };
      const aims = goals.filter((_, seat) => given[seat] === undefined);
      return {
        figures: boundedFigures(played, aims, gains, gap),
        conditional: conditional && boundedConditional(conditional, gains, gap),
        notices,
      };
    },
    policy: () => policyOf(form, play().profile, play().payoffs, goals, goalIn(chain, request.goal) ?? request.goal),
  };
}

export function unrolled(chain: Chain, request: SeatedRequest): UnrolledGame {
  const effort = new Effort(request, chain.nodes);
  const loops = new LoopSolver(chain.nodes, effort);
  const tree = unroll(new Workspace(chain, loops, effort), chain.observations as Observations);
  const teams = tree.seats.map(({ seat }) => request.teams.find(({ seats }) => seats.includes(seat)) as Team);
  // The part explored may be too small to have met a goal's measure yet.
  const goals = teams.map(({ goal }) => goalIn(chain, goal) ?? { maximize: chain.outcomes[0] });
  return { form: new SequenceForm(tree, loops), teams, goals, effort };
}

/** Nothing, for a seat that doesn't slip. */
function slippingShares(sets: InformationSets, { policy, skills }: Slips): Float64Array | undefined {
  const skill = skills[sets.seat];
  if (skill === undefined) return undefined;
  const shares = evenShares(sets);
  for (let set = 0; set < sets.count; set++) {
    const [first, end] = [sets.first[set], sets.first[set + 1]];
    const entry = lookUp(policy, sets.words.subarray(2 * set));
    if (entry?.menu.actions !== end - first)
      throw outOfReach("A seat with a skill level meets a past that wasn't solved.");
    for (let at = first; at < end; at++) shares[at] += skill * (policy.shares[entry.first + at - first] - shares[at]);
  }
  return shares;
}
