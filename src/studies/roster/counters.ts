import type { Score } from "./tournament.js";

/** A unit counters another that it scores this against, and surely beats. */
const COUNTERING_SCORE = 0.55;
const MOST_CYCLES = 3;

/** Rings in which each unit counters the next, and the last the first. The ring whose weakest link is strongest leads. */
export function cyclesOfCounters(scores: Score[][]): number[][] {
  const counters = scores
    .flatMap((row, unit) => row.map((score, prey) => ({ ...score, unit, prey })))
    .filter(({ value, margin }) => value >= COUNTERING_SCORE - 1e-9 && value - margin > 0.5)
    .sort((a, b) => b.value - a.value);
  const preyOf = scores.map((): number[] => []);
  const cycles: number[][] = [];
  for (const { unit, prey } of counters) {
    const cycle = shortestChain(preyOf, prey, unit);
    if (cycle !== undefined && cycles.push(cycle) === MOST_CYCLES) break;
    preyOf[unit].push(prey);
  }
  return cycles;
}

function shortestChain(preyOf: number[][], from: number, to: number): number[] | undefined {
  const chains = new Map([[from, [from]]]);
  for (const [unit, chain] of chains) {
    if (unit === to) return chain;
    for (const prey of preyOf[unit]) if (!chains.has(prey)) chains.set(prey, [...chain, prey]);
  }
  return undefined;
}
