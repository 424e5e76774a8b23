// The fights that meet a condition are themselves a chain (Doob's h-transform): weigh each edge by the chance of
// meeting it from where the edge leads. So every figure, tallies and distributions included, is found as usual.

import { FairfightError } from "../base/error.js";
import { outOfReach } from "../base/out-of-reach.js";
import { type Chain, REMAINDER, START } from "../chain/chain.js";
import { type Condition, passes } from "../game/condition.js";
import type { Chance } from "../game/report.js";
import { scoring } from "./decisions/objective.js";
import { ValueFunction } from "./decisions/value-function.js";
import { ROUNDING, SMALLEST_EXACT } from "./figures.js";
import { Flow } from "./flow.js";
import { followed, type Solution, visitedIn } from "./solution.js";

export interface Conditioned {
  chance: Chance;
  /** Absent if no fight is known to meet the condition. */
  solution?: Solution;
}

/** Nobody plays otherwise for it. The chain must have every tally's amounts. */
export function conditioned(solution: Solution, condition: Condition): Conditioned {
  const { flow, loops, gap, regret } = solution;
  const { chain } = flow;
  const isMet = endingsThatMeet(chain, condition);
  const known = isMet.reduce((sum, met, ending) => sum + met * flow.chances[ending], 0);
  const isLoose = gap + flow.stuck > 0 || flow.isPossible[REMAINDER] === 1;
  const probability = Math.min(1, known);
  const chance = {
    probability,
    low: isLoose ? Math.max(0, known * (1 - ROUNDING) - regret) : probability,
    high: isLoose ? Math.min(1, (known + gap + flow.stuck) * (1 + ROUNDING)) : probability,
  };
  if (!isMet.some((met, ending) => met && flow.isPossible[ending])) return { chance };
  if (known < SMALLEST_EXACT) {
    const message = `Fights with ${condition.name} are too rare for a number to hold their chance.`;
    throw new FairfightError(message, { kind: "no-answer" });
  }

  const objective = { name: "", isBounded: true, seeks: { player: true, rival: false }, ...scoring(isMet, 0, 1) };
  const values = new ValueFunction(chain, objective, loops);
  values.evaluate(visitedIn(flow));
  // All of what is unexplored might meet the condition, or none of it, so it leaves at the start, having added nothing.
  const unexplored = flow.chances[REMAINDER] + flow.stuck;
  const unknown = unexplored / (known + unexplored) || flow.isPossible[REMAINDER] * Number.MIN_VALUE;
  const weightOf = (target: number): number => (target < 0 ? isMet[~target] : values.good[target]);
  const within = reweighed(chain, weightOf, unknown, loops.effort.allowance.spareBytes);
  // A figure is a part over a whole, and other play could move both.
  const doubt = regret === 0 ? 0 : Math.min(1, (2 * regret) / chance.low);
  return { chance, solution: { ...solution, ...followed(new Flow(within, loops), doubt) } };
}

/** By ending: 1 or 0. */
function endingsThatMeet({ endings, outcomes, measures }: Chain, { name, test }: Condition): Float64Array {
  if (test === undefined) return Float64Array.from(endings, (outcome) => Number(outcomes[outcome] === name));
  const { values = [], texts } = measures.find((measure) => measure.name === test.measure) ?? {};
  return Float64Array.from(endings, (_, ending) => Number(passes(test, texts?.[values[ending]] ?? values[ending])));
}

/** The chain with each edge's chance scaled by its target's weight. A share of the start's goes to the remainder. */
function reweighed(chain: Chain, weightOf: (target: number) => number, unknown: number, spareBytes: number): Chain {
  const { nodes } = chain;
  const firstAction = new Int32Array(nodes).map((_, node) => node + 1);
  const firstEdge = new Int32Array(nodes + 2);
  const eachEdge = (node: number, visit: (edge: number, weight: number) => void): void => {
    const action = chain.firstAction[node];
    for (
      let edge = chain.firstEdge[action], at = chain.firstChance[action];
      edge < chain.firstEdge[action + 1];
      edge++, at++
    ) {
      const weight = weightOf(chain.targets[edge]);
      // What is possible never rounds to 0.
      if (weight > 0) visit(edge, weight * chain.chances[at] || Number.MIN_VALUE);
    }
  };
  // Action 0 and its edge lead to the remainder, and so may the start's first edge.
  const reserved = unknown > 0 ? 2 : 1;
  let room = reserved;
  for (let node = 0; node < nodes; node++) eachEdge(node, () => room++);
  if ((12 + 8 * chain.tallies.length) * (room + nodes) > spareBytes)
    throw outOfReach("The fight has too many states to pick out those that meet a condition, in this much memory.");
  const [targets, chances] = [new Int32Array(room).fill(~REMAINDER), new Float64Array(room)];
  const tallies = chain.tallies.map((tally) => {
    return { ...tally, means: new Float64Array(nodes + 1), amounts: new Float64Array(room) };
  });
  chances.set([1, unknown].slice(0, reserved));
  firstEdge[1] = 1;

  let edges = reserved;
  for (let node = 0; node < nodes; node++) {
    let total = 0;
    eachEdge(node, (_, weight) => {
      total += weight;
    });
    eachEdge(node, (edge, weight) => {
      targets[edges] = chain.targets[edge];
      chances[edges] = (weight / total) * (node === START ? 1 - unknown : 1);
      for (let tally = 0; tally < tallies.length; tally++) {
        const { means, amounts } = tallies[tally];
        amounts[edges] = (chain.tallies[tally].amounts as Float64Array)[edge];
        means[node + 1] += chances[edges] * amounts[edges];
      }
      edges++;
    });
    firstEdge[node + 2] = edges;
  }
  return {
    ...chain,
    actions: nodes + 1,
    edges,
    firstAction,
    firstEdge,
    firstChance: firstEdge,
    targets,
    chances,
    tallies,
  };
}
