// Foresees that a step has too many paths, and says what to do about the line at fault.
import { grouped } from "../../base/error.js";
import { LIMITS } from "../../base/limits.js";
import { outOfReach } from "../../base/out-of-reach.js";
import type { Junction } from "./junctions.js";
import type { PathRunner } from "./path-runner.js";

const PROBES = 8;
const LONG_PATH = 100;

/**
 * What is still to come from the waiting junctions, up to the end of the loop that they are in: the `paths` if none
 * meet, and the `draws` to replay if no more are ever waiting than now. Both err low.
 */
export function forecast(runner: PathRunner, waiting: readonly Junction[]): { paths: number; draws: number } {
  const least = { paths: Number.POSITIVE_INFINITY, draws: Number.POSITIVE_INFINITY };
  for (let probe = 0; probe < PROBES; probe++) {
    const path = { ways: 1, branches: 0, draws: 0 };
    let inLoop = path;
    let loop: number | undefined;
    const onDraw = (size: number): void => {
      const place = runner.calls?.place ?? 0;
      loop ??= place;
      path.ways *= size;
      path.draws++;
      if (place !== loop) return;
      path.branches += size;
      inLoop = { ...path };
    };
    // Likely paths can be the widest by far, as in a deal, so some probes take every branch alike.
    runner.replay(waiting[Math.floor((probe * waiting.length) / PROBES)].fork?.trail, onDraw, probe % 2 === 1);
    least.paths = Math.min(least.paths, waiting.length * inLoop.ways);
    least.draws = Math.min(least.draws, waiting.length * inLoop.branches * inLoop.draws);
  }
  return least;
}

export function tooWide(runner: PathRunner, junction: Junction, isStart: boolean): Error {
  const draws = drawsAfter(runner, junction);
  const ways = `more than ${grouped(LIMITS.pathsPerStep)} ways, too many to solve exactly`;
  const advice = adviceFor(draws, runner, isStart);
  return outOfReach(`The dice of ${isStart ? "start" : "one step"} can fall in ${ways}.\n${advice}`, {
    stack: draws.stack,
  });
}

export function endlessLoop(runner: PathRunner, junction: Junction): Error {
  const message = "One step goes on drawing from the dice, too long to solve exactly.\nCheck that its loop can end.";
  return outOfReach(message, { stack: drawsAfter(runner, junction).stack });
}

/** The draws on one path from a junction. */
interface Draws {
  sizes: number[];
  /** Of the widest. */
  stack?: string;
  isWeighted?: boolean;
}

function drawsAfter(runner: PathRunner, { fork }: Junction): Draws {
  const draws: Draws = { sizes: [] };
  let widest = 0;
  runner.replay(fork?.trail, (size, isWeighted) => {
    draws.sizes.push(size);
    if (size > widest) Object.assign(draws, { stack: new Error().stack, isWeighted });
    widest = Math.max(widest, size);
  });
  return draws;
}

function adviceFor({ sizes, isWeighted }: Draws, runner: PathRunner, isStart: boolean): string {
  if (sizes.length > 2 && sizes.slice(1, 3).every((size, at) => size === sizes[at] - 1)) {
    return isWeighted
      ? "Every order of these cards counts. Use deck.deal(dice, n), and cards that differ only in what matters."
      : "This shuffles or deals from a list. Keep the cards in a Deck, where their order doesn't count.";
  }
  const { calls, counts } = runner;
  if (calls === undefined) {
    return "Paths that meet are merged only in a game that fairfight loads. Use loadGame from fairfight/node, not import.";
  }
  const unseen = calls.meeting.obstacle ?? calls.obstacle;
  if (unseen !== undefined) return `Paths can't be merged past ${unseen}, which may hold anything. Do without it here.`;
  if (counts.draws > LONG_PATH * counts.runs) {
    return 'This loop is very long. Make it one draw, as in dice.successes(500, 0.3) or dice.roll("500d6").';
  }
  if (isStart)
    return "Each of these rolls starts a different fight. Roll fewer or smaller dice, or put a rule in their place.";
  // Most paths meet others, so it keeps no more than it needs.
  if (counts.joins > counts.forks) return "Make the step smaller, such as one attack and not a whole round.";
  return (
    "Each roll here leaves something different behind, as in a list that keeps its order.\n" +
    "Keep only what matters, such as a count or a total, or take the dice ready sorted from dice.pool."
  );
}
