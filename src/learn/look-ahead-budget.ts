import { FairfightError, grouped } from "../base/error.js";
import { BROADEST, type GreedyPolicy } from "./greedy-policy.js";
import { SECOND } from "./meter.js";
import type { Sandbox } from "./sandbox.js";

/** Broadens and deepens a policy's look-ahead while that leaves time for some thousands of games. Gives one's effort. */
export function lookAsFarAsAffordable(sandbox: Sandbox, policy: GreedyPolicy): number {
  let effort = effortOfGame(sandbox, policy);
  for (const reach of REACHES) {
    const { broadest, depth } = policy;
    if (effort > MOST_EFFORT / 2) break;
    if (Number(reach.depth) > depth + 1) continue;
    const further = effortOfGame(sandbox, Object.assign(policy, reach));
    if (further <= MOST_EFFORT) effort = further;
    else Object.assign(policy, { broadest, depth });
  }
  return effort;
}

const REACHES = [{ broadest: 64 }, { depth: 2 }, { depth: 3 }, { broadest: 256 }, { broadest: BROADEST }];
const MOST_EFFORT = SECOND / 300;

/** It is an error if a game doesn't end. */
export function effortOfGame(sandbox: Sandbox, policy: GreedyPolicy): number {
  const { meter } = sandbox;
  const began = meter.effort;
  let games = 0;
  for (; games < 100 && meter.effort < began + SECOND / 30; games++) {
    const fight = sandbox.start();
    const made = sandbox.playOn(fight, policy.newGame(), began + SECOND);
    if (!sandbox.isOver(fight)) throw unfinished(made);
  }
  return (meter.effort - began) / games;
}

function unfinished(moves: number): FairfightError {
  const message = `The strategy "learned" gave up on a game that had not ended after ${grouped(moves)} moves.`;
  return new FairfightError(`${message} Check that outcome() can always be reached.`, { kind: "no-answer" });
}
