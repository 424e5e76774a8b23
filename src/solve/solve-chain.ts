// The way into this folder: a chain goes in, and figures and a policy come out.
import { type Notice, quote } from "../base/error.js";
import type { Chain, Fingerprints } from "../chain/chain.js";
import type { Policy } from "../chain/policy.js";
import { type Goal, goalName } from "../game/goal.js";
import { policyOf } from "./advice.js";
import { decidesAnything } from "./decisions.js";
import { type Figures, figuresOf } from "./figures.js";
import { solveChain as solutionOf } from "./solution.js";

export { goalIn, measureNames } from "./solution.js";

export interface SolveRequest {
  goal: Goal;
  /** The measures whose whole distributions are wanted. "*" asks for all that are cheap to find. */
  show?: readonly string[];
  spareBytes: number;
  /** Take as long as an answer needs. */
  isPatient?: boolean;
  /** The part of the usual effort that this may take. By default 1. */
  share?: number;
  /** Counts the nodes dealt with. A solve makes several passes over them, and each counts from 0. */
  onProgress?(done: number, total: number): void;
}

/** It reads the chain when asked for more, so ask before exploring goes on. */
export interface SolvedChain {
  /** The widest distance between an outcome's bounds. */
  readonly gap: number;
  /** The part of that which comes from not knowing the best play. */
  readonly regret: number;
  /** Whether exploring more would touch no digit that a report promises. */
  readonly isTight: boolean;
  describe(): { figures: Figures; notices: Notice[] };
  policy(fingerprints: Fingerprints): Policy;
}

/** Throws `outOfReach` where the effort or the memory won't do. */
export function solveChain(chain: Chain, { goal, spareBytes }: SolveRequest): SolvedChain {
  const solution = solutionOf(chain, goal, spareBytes);
  const { gap, regret, isTight, values } = solution;
  return {
    gap,
    regret,
    isTight,
    describe() {
      const name = quote(goalName(solution.goal));
      const message = `The goal decides nothing: every choice is as good as any other for ${name}. Try another goal.`;
      const notices = values === undefined || decidesAnything(chain, values) ? [] : [{ message }];
      return { figures: figuresOf(chain, solution), notices };
    },
    policy: (fingerprints) => policyOf(chain, fingerprints, solution),
  };
}
