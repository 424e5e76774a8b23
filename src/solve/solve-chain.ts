// The way into this folder: a chain goes in, and figures and a policy come out.
import { type Notice, quote } from "../base/error.js";
import { matchName } from "../base/names.js";
import type { Chain, Fingerprints } from "../chain/chain.js";
import type { Policy } from "../chain/policy.js";
import type { Condition } from "../game/condition.js";
import { type Goal, goalName, goalScores } from "../game/goal.js";
import { STEPS } from "../game/referee.js";
import type { Conditional, Report } from "../game/report.js";
import type { Team } from "../game/seats.js";
import { conditioned } from "./conditioning.js";
import { openingOf, policyOf } from "./decisions/advice.js";
import { addDistributions } from "./distributions/distributions.js";
import { addRates } from "./distributions/rates.js";
import type { Allowance } from "./effort.js";
import { figuresOf } from "./figures.js";
import { solutionOf } from "./solution.js";

/** A remainder this much smaller than every outcome's chance touches no digit that a report promises. */
const NEGLIGIBLE = 1e-13;

const HOPELESS =
  "The rival can hold the player to 0, which a fight that never ends scores too, so the player has no reason to hold out.\n" +
  "If a stalemate is better than a loss, score the loss under 0, as in goal: { maximize: { win: 1, lose: -1 } }.";

/** As a part of a seat's stakes: a greater gain is worth a note. */
const STABLE_ENOUGH = 0.005;
const UNSTABLE =
  "No stable way of playing was found, so take these odds as rough. Seats that can keep a game from ending may have none.\n" +
  "A limit on the number of turns would give one.";

export interface SolveRequest extends Allowance {
  goal: Goal;
  /** Those of `toMove()` that have decisions, which play for their own goals. */
  teams?: readonly Team[];
  seatNames?: readonly string[];
  /** The measures whose whole distributions are wanted. "*" asks for all that are cheap to find. */
  show?: readonly string[];
  /** The distributions are then wanted only for the fights that meet it. */
  given?: Condition;
}

/** It reads the chain when asked for more, so ask before exploring goes on. */
export interface SolvedChain {
  /** The widest distance between an outcome's bounds. */
  readonly gap: number;
  /** The part of that which comes from not knowing the best play. */
  readonly regret: number;
  /** Whether exploring more would touch no digit that a report promises. */
  readonly isTight: boolean;
  describe(): {
    figures: Pick<Report, "method" | "outcomes" | "endless" | "measures" | "opening" | "gain" | "repliesCycle">;
    conditional?: Conditional;
    notices: Notice[];
  };
  policy(fingerprints: Fingerprints): Policy;
}

/** Throws `outOfReach` where the effort or the memory won't do. */
export function solveChain(chain: Chain, request: SolveRequest): SolvedChain {
  // The part explored may be too small to have met the goal's measure yet.
  const known = (goal: Goal): Goal => goalIn(chain, goal) ?? { maximize: chain.outcomes[0] };
  const teams = (request.teams ?? []).map((team) => ({ ...team, goal: known(team.goal) }));
  const solution = solutionOf(chain, known(request.goal), request, teams);
  const { goal, play, equilibrium, mixes } = solution;
  const given = request.given && { name: request.given.name, ...conditioned(solution, request.given) };
  const asked = given?.solution ?? solution;
  const { regret, chances, isPossible } = asked;
  // Until a fight is found that meets the condition, nothing is known of those that do.
  const gap = given && !given.solution && given.chance.high > 0 ? 1 : asked.gap;
  const rarest = Math.min(1, ...chances.filter((_, outcome) => isPossible[outcome]));
  return {
    gap,
    regret,
    isTight: gap <= NEGLIGIBLE * rarest,
    describe() {
      const figures = figuresOf(solution);
      const wanted = asked === solution ? figures : figuresOf(asked);
      const opening = mixes && openingOf(chain, mixes, request.seatNames);
      const proof = equilibrium
        ? {
            method: "equilibrium" as const,
            gain: equilibrium.gain,
            ...(!equilibrium.isSettled && { repliesCycle: true as const }),
          }
        : play !== undefined && teams.length > 0 && { gain: play.slack };
      const messages = [
        ...(play?.decides === false ? [decidesNothing(goal)] : []),
        ...(play?.isHopeless ? [HOPELESS] : []),
        ...((equilibrium?.relativeGain ?? 0) > STABLE_ENOUGH ? [UNSTABLE] : []),
        ...addRates(wanted.measures, asked),
        ...addDistributions(wanted.measures, asked, request.show ?? []),
      ];
      return {
        figures: { ...figures, ...proof, ...(opening && { opening }) },
        conditional: given && {
          ...wanted,
          method: equilibrium ? "equilibrium" : wanted.method,
          given: { name: given.name, ...given.chance },
        },
        notices: messages.map((message) => ({ message })),
      };
    },
    policy: (fingerprints) => policyOf(chain, fingerprints, solution),
  };
}

/** The goal under its proper name, unless it is a measure that no fight in the chain has reported. */
export function goalIn(chain: Chain, goal: Goal): Goal | undefined {
  if (goalScores(goal) !== undefined) return goal;
  const name = matchName(goalName(goal), [...chain.outcomes, ...measureNames(chain)]);
  return name === undefined ? undefined : "maximize" in goal ? { maximize: name } : { minimize: name };
}

/** Those that can be a goal. */
export function measureNames({ tallies, measures }: Chain): string[] {
  return [STEPS, ...[...tallies, ...measures.filter(({ texts }) => !texts)].map(({ name }) => name)];
}

function decidesNothing(goal: Goal): string {
  return `The goal decides nothing: every choice is as good as any other for ${quote(goalName(goal))}. Try another goal.`;
}
