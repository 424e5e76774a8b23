import { quote } from "../base/error.js";
import { outOfReach } from "../base/out-of-reach.js";
import type { Chain } from "../chain/chain.js";
import { actionCount, START } from "../chain/chain.js";
import type { Aim, Worth } from "./aim.js";
import { Components } from "./components.js";
import type { LoopSolver } from "./loop-solver.js";
import { PolicyIteration, TIE } from "./policy-iteration.js";
import { EndSeeker } from "./stalling.js";
import { Values } from "./values.js";

/** Two sums of the same few terms can differ by this much through rounding alone. */
const ROUNDING = 1e-15;

/** Finds the best action at every state, for both sides, one component at a time from the last. */
export function solveDecisions(chain: Chain, aim: Aim, loops: LoopSolver): Values {
  const values = new Values(chain, aim, loops);
  const iteration = new PolicyIteration(chain, values);
  const endSeeker = new EndSeeker(chain, values.policy);
  const components = new Components(chain);
  components.search(START);
  const { order } = components;
  const [best, other] = [blank(), blank()];

  for (let start = 0, end = 0; start < components.length; start = end) {
    end = components.endOf(start);
    // A measure is optimized over the strategies that end the fight, so the search must start from one.
    if (aim.isMeasure) endSeeker.steer(order.subarray(start, end), () => true);
    if (end - start > 1) iteration.solve(order.subarray(start, end));
    else decideAlone(order[start]);
  }
  if (Number.isNaN(values.good[START])) {
    throw outOfReach(`No strategy is sure to end the fight, so none is best for ${quote(aim.name)}.`);
  }
  if (values.hasStalled && !aim.isMeasure) avoidNeedlessStalls();
  return values;

  function decideAlone(state: number): void {
    const first = chain.firstAction[state];
    values.policy[state] = first;
    values.weigh(state, first, best);
    for (let action = first + 1; action < first + actionCount(chain, state); action++) {
      if (values.advantage(state, values.weigh(state, action, other), best) <= ROUNDING) continue;
      values.policy[state] = action;
      Object.assign(best, other);
    }
    values.set(state, best);
    if (aim.rewards !== undefined && values.hasStalled) iteration.rejectEndlessGain(state);
  }

  /** Where the goal can no longer happen, waiting for ever ties with ending the fight. Prefer to end it. */
  function avoidNeedlessStalls(): void {
    const permits = (state: number, action: number): boolean =>
      action === values.policy[state] || (values.good[state] === 0 && values.weighOnce(action, other).good === 0);
    for (let start = 0, end = 0; start < components.length; start = end) {
      end = components.endOf(start);
      endSeeker.steer(order.subarray(start, end), permits);
    }
  }
}

/** Whether any choice anywhere is better than another. */
export function decidesAnything(chain: Chain, values: Values): boolean {
  if (values.hasBrokenTie) return true;
  const [taken, other] = [blank(), blank()];
  for (let state = 0; state < chain.nodes; state++) {
    const first = chain.firstAction[state];
    for (let action = first; action < first + actionCount(chain, state); action++) {
      if (action === values.policy[state]) continue;
      if (values.advantage(state, values.get(state, taken), values.weigh(state, action, other)) > TIE) return true;
    }
  }
  return false;
}

function blank(): Worth {
  return { good: 0, bad: 0 };
}
