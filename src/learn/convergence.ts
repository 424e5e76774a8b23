import { NARROWEST } from "./greedy-policy.js";
import { LookAhead } from "./look-ahead.js";
import type { Network } from "./network.js";
import { drawMove, equilibriumOf, exploitability, uniformProfile } from "./profile.js";
import { RepetitionPenalty } from "./repetition-penalty.js";
import type { Mover, Sandbox } from "./sandbox.js";
import { ValueFunction } from "./value-function.js";

/**
 * Whether more practice would be wasted: judged by the present value function, an earlier one's choices lose next to
 * nothing, beside what random choices lose.
 */
export function hasConverged(sandbox: Sandbox, present: ValueFunction, earlier: Network, effort: number): boolean {
  const { meter, fan } = sandbox;
  const end = meter.effort + effort;
  const past = new ValueFunction(present.reader, present.encoding, earlier, meter);
  let [decisions, lostByEarlier, lostAtRandom] = [0, 0, 0];
  while (meter.effort < end) {
    const penalty = new RepetitionPenalty(present.network.span);
    const compare: Mover = (fight, moves) => {
      if (moves.count === 1) return 0;
      present.worthOf(fight);
      const position = present.hash;
      const ahead = new LookAhead(sandbox, fight, moves);
      const actionValues = ahead.tryAll(present, NARROWEST);
      const worths = actionValues.map(({ worth }) => worth);
      const pastWorths = ahead.tryAll(past, NARROWEST).map(({ worth }) => worth);
      decisions++;
      lostByEarlier += exploitability(equilibriumOf(moves, pastWorths), worths);
      lostAtRandom += exploitability(uniformProfile(moves), worths);
      const move = drawMove(equilibriumOf(moves, penalty.discount(position, moves, actionValues)), fan.random);
      penalty.note(position, moves, move, actionValues[move]);
      return move;
    };
    sandbox.playOn(sandbox.start(), compare, end);
  }
  return decisions >= FEWEST_DECISIONS && lostByEarlier <= CONVERGED * lostAtRandom;
}

/** On fewer, the two might agree by chance. */
const FEWEST_DECISIONS = 100;
const CONVERGED = 0.002;
