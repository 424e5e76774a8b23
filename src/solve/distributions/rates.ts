import { isNoAnswer } from "../../base/error.js";
import { outOfReach } from "../../base/out-of-reach.js";
import { beginsStep, type Chain } from "../../chain/chain.js";
import type { Measure } from "../../game/report.js";
import type { LoopSolver } from "../loops/loop-solver.js";
import type { Solution } from "../solution.js";

/** The rates are given only if all but this fraction of the fights that might never end is accounted for. */
const NEGLIGIBLE = 1e-9;

/** Gives each tally its `perStep`: the mean, over the fights that never end, of its long-run rate. Returns notices. */
export function addRates(measures: Record<string, Measure>, { flow, loops, gap }: Solution): string[] {
  const { chain, stalls, endless } = flow;
  if (endless === 0 || chain.tallies.length === 0 || gap + flow.stuck > NEGLIGIBLE * endless) return [];
  const rates = chain.tallies.map(() => 0);
  try {
    for (const { members, chance } of stalls) {
      for (const [tally, rate] of ratesIn(chain, members, loops).entries()) rates[tally] += (rate * chance) / endless;
    }
  } catch (error) {
    if (!isNoAnswer(error)) throw error;
    return [`The tallies' rates per step are out of reach. ${error.message}`];
  }
  for (const [tally, { name }] of chain.tallies.entries()) measures[name].perStep = rates[tally];
  return [];
}

/** By tally: what it gains between two visits to one member, over the steps that those take. */
function ratesIn(chain: Chain, members: Int32Array, loops: LoopSolver): number[] {
  const { firstAction, tallies } = chain;
  if (tallies.every(({ means }) => members.every((node) => means[firstAction[node]] === 0)))
    return tallies.map(() => 0);
  const visits = visitsInOneLap(chain, members, loops);
  const sum = (amount: (node: number) => number): number =>
    members.reduce((total, node, place) => total + visits[place] * amount(node), 0);
  const steps = sum((node) => Number(beginsStep(chain, node)));
  if (!(steps > 0 && Number.isFinite(steps))) throw outOfReach("A lap of the fight takes too long to count.");
  return tallies.map(({ means }) => {
    const gain = sum((node) => means[firstAction[node]]);
    return Math.abs(gain) < 1e-13 * sum((node) => Math.abs(means[firstAction[node]])) ? 0 : gain / steps;
  });
}

/** The mean visits to each member for one to the last. Without that one the rest have a way out, as any loop. */
function visitsInOneLap(chain: Chain, members: Int32Array, loops: LoopSolver): Float64Array {
  const { targets, chances, firstEdge, firstChance, firstAction } = chain;
  const home = members.length - 1;
  const visits = new Float64Array(members.length);
  const loop = loops.load(chain, members.subarray(0, home));
  const action = firstAction[members[home]];
  for (let edge = firstEdge[action], at = firstChance[action]; edge < firstEdge[action + 1]; edge++, at++) {
    if (loop.contains(targets[edge])) visits[loop.places[targets[edge]]] += chances[at];
  }
  loops.solveVisits(visits);
  visits[home] = 1;
  return visits;
}
