import { Appraiser } from "./appraiser.js";
import { LookAhead } from "./look-ahead.js";
import { NARROWEST } from "./mind.js";
import type { Network } from "./network.js";
import { Patience } from "./patience.js";
import { drawMove, equilibriumOf, exploitability, uniformProfile } from "./profile.js";
import type { Sandbox } from "./sandbox.js";

/**
 * Whether more practice would be wasted: by the network's present lights, an earlier one's choices lose next to
 * nothing, beside what random choices lose.
 */
export function hasSettled(sandbox: Sandbox, present: Appraiser, earlier: Network, effort: number): boolean {
  const { meter, dice } = sandbox;
  const end = meter.effort + effort;
  const past = new Appraiser(present.reader, present.encoding, earlier, meter);
  let [decisions, lostByEarlier, lostAtRandom] = [0, 0, 0];
  while (meter.effort < end) {
    const fight = sandbox.start();
    const patience = new Patience(present.network.span);
    while (!sandbox.isOver(fight) && meter.effort < end) {
      const moves = sandbox.movesAt(fight);
      if (moves.count === 1) {
        sandbox.move(fight, moves, 0);
        continue;
      }
      present.worthOf(fight);
      const position = present.digest;
      const ahead = new LookAhead(sandbox, fight, moves);
      const prospects = ahead.tryAll(present, NARROWEST);
      const worths = prospects.map(({ worth }) => worth);
      const pastWorths = ahead.tryAll(past, NARROWEST).map(({ worth }) => worth);
      decisions++;
      lostByEarlier += exploitability(equilibriumOf(moves, pastWorths), worths);
      lostAtRandom += exploitability(uniformProfile(moves), worths);
      const move = drawMove(equilibriumOf(moves, patience.discount(position, moves, prospects)), dice.uniform);
      patience.note(position, moves, move, prospects[move]);
      sandbox.move(fight, moves, move);
    }
  }
  return decisions >= FEWEST_DECISIONS && lostByEarlier <= SETTLED * lostAtRandom;
}

/** On fewer, the two might agree by chance. */
const FEWEST_DECISIONS = 100;
const SETTLED = 0.002;
