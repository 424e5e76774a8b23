// Foresees that a step has too many paths, and says what to do about the line at fault.
import { grouped } from "../../base/error.js";
import { LIMITS } from "../../base/limits.js";
import { outOfReach } from "../../base/out-of-reach.js";
import type { Junction } from "./junctions.js";
import type { PathRunner } from "./path-runner.js";
import type { Sight } from "./sight.js";

const PROBES = 5;

/** The paths still to come if none meet until the loop that they are in is over. It errs low. */
export function forecastPaths(runner: PathRunner, waiting: readonly Junction[]): number {
  const forecasts = Array.from({ length: PROBES }, (_, probe) => {
    let [ways, waysInLoop] = [1, 1];
    let loop: number | undefined;
    runner.replay(waiting[Math.floor((probe * waiting.length) / PROBES)].fork?.trail, (size) => {
      const place = runner.calls?.place ?? 0;
      loop ??= place;
      ways *= size;
      if (place === loop) waysInLoop = ways;
    });
    return waysInLoop;
  });
  return waiting.length * Math.min(...forecasts);
}

export function tooWide(runner: PathRunner, junction: Junction, sight: Sight | undefined): Error {
  const { sizes, stack } = drawsAfter(runner, junction);
  const limit = grouped(LIMITS.pathsPerStep);
  const advice = adviceFor(sizes, sight, runner.calls?.obstacle);
  return outOfReach(`The dice of one step can fall in more than ${limit} ways, too many to solve exactly.\n${advice}`, {
    stack,
  });
}

export function endlessLoop(runner: PathRunner, junction: Junction): Error {
  const message = "One step goes on drawing from the dice, too long to solve exactly.\nCheck that its loop can end.";
  return outOfReach(message, { stack: drawsAfter(runner, junction).stack });
}

/** The sizes of the draws on one path from a junction, and the stack at the widest. */
function drawsAfter(runner: PathRunner, { fork }: Junction): { sizes: number[]; stack: string | undefined } {
  const sizes: number[] = [];
  let stack: string | undefined;
  let widest = 0;
  runner.replay(fork?.trail, (size) => {
    sizes.push(size);
    if (size > widest) [widest, stack] = [size, new Error().stack];
  });
  return { sizes, stack };
}

function adviceFor(sizes: readonly number[], sight: Sight | undefined, obstacle: string | undefined): string {
  const isShuffle = sizes.length > 2 && sizes.slice(1, 3).every((size, at) => size === sizes[at] - 1);
  if (isShuffle)
    return "This shuffles or deals from a list. Keep the cards in a Deck, where their order doesn't count.";
  if (sight === undefined) {
    return "Paths that meet are merged only in a game that fairfight loads. Use loadGame from fairfight/node, not import.";
  }
  const unseen = sight.meeting.obstacle ?? obstacle;
  if (unseen !== undefined) return `Paths can't be merged past ${unseen}, which may hold anything. Do without it here.`;
  return "Each roll here leaves something different behind. Keep only what matters, such as a count or a total.";
}
