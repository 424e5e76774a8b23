import { actionsOf, beginsStep, type Chain, REMAINDER } from "../../chain/chain.js";
import type { Goal } from "../../game/goal.js";
import { STEPS } from "../../game/referee.js";
import { amountOf, type Objective, objectiveFor } from "../decisions/objective.js";
import { TIE } from "../decisions/value-function.js";

/** A goal as one amount, of which its team wants more. */
export interface Payoff {
  readonly objective: Objective;
  /** -1 if the goal is to minimize. The amounts here are the goal's own times this. */
  readonly sign: number;
  readonly byEnding: Float64Array;
  /** Where the goal is `steps` or a tally. */
  readonly byAction: Float64Array | undefined;
  /** Of a fight that never ends. */
  readonly stall: number;
}

/** Stands for a length or a loss without end. Infinity would make the differences between worths NaN. */
export const ENDLESS = 1e100;

/** Whether an amount has some part of `ENDLESS` in it. */
export function mayNotEnd(amount: number): boolean {
  return Math.abs(amount) > Math.sqrt(ENDLESS);
}

export function payoffFor(chain: Chain, goal: Goal): Payoff {
  const objective = objectiveFor(chain, goal);
  const { good, bad, name, isMeasure } = objective;
  const sign = objective.seeks.player ? 1 : -1;
  const byEnding = good.map((_, ending) => sign * amountOf(objective, { good: good[ending], bad: bad[ending] }));
  const added = name === STEPS ? stepsByAction(chain) : chain.tallies.find((tally) => tally.name === name)?.means;
  const byAction = isMeasure ? added?.subarray(0, chain.actions).map((amount) => sign * amount) : undefined;
  // A measure is optimized over the ways of playing that end the fight.
  return { objective, sign, byEnding, byAction, stall: isMeasure ? -ENDLESS : 0 };
}

/** What two payoffs add up to, if that is the same in every fight that ends. */
export function constantSum(first: Payoff, second: Payoff): number | undefined {
  const { byAction: added = [] } = first;
  const { byAction: othersAdded = [] } = second;
  const addUpTo = (sum: number, a = 0, b = 0): boolean => Math.abs(a + b - sum) <= TIE * (Math.abs(a) + Math.abs(b));
  for (let action = 0; action < Math.max(added.length, othersAdded.length); action++) {
    if (!addUpTo(0, added[action], othersAdded[action])) return undefined;
  }
  const [own, others] = [first, second].map(({ byEnding }) => byEnding.subarray(REMAINDER + 1));
  const sum = own.length === 0 ? 0 : own[0] + others[0];
  return own.every((amount, ending) => addUpTo(sum, amount, others[ending])) ? sum : undefined;
}

function stepsByAction(chain: Chain): Float64Array {
  const steps = new Float64Array(chain.actions);
  for (let node = 0; node < chain.nodes; node++) {
    if (beginsStep(chain, node)) for (const action of actionsOf(chain, node)) steps[action] = Number(action > 0);
  }
  return steps;
}
