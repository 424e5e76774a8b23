import { MID_STEP, REMAINDER } from "../../chain/chain.js";
import type { Links } from "../graph.js";

/** Where an action's whole step comes to rest, and what it adds on the way. */
export interface Landings {
  /** By target. What was not followed to the end counts as the remainder. */
  chances: Map<number, number>;
  /** By tally: the mean amount. */
  means: number[];
}

const MOST_EDGES_FOLLOWED = 300_000;
const NEGLIGIBLE = 1e-30;

/** Follows an action through any points in mid-step. `rename` gives each target its key. */
export function landingsOf(links: Links, action: number, rename = (target: number): number => target): Landings {
  const { menuOf, firstAction, firstEdge, firstChance, targets, tallies } = links;
  const chances = new Map<number, number>();
  const means = tallies.map(() => 0);
  // By action. One that is deleted and set again goes to the back of the queue.
  const waiting = new Map([[action, 1]]);
  let followed = 0;
  for (const [next, reach] of waiting) {
    waiting.delete(next);
    if (followed > MOST_EDGES_FOLLOWED || reach < NEGLIGIBLE) {
      addTo(chances, ~REMAINDER, reach);
      continue;
    }
    for (let tally = 0; tally < means.length; tally++) means[tally] += reach * tallies[tally].means[next];
    for (let edge = firstEdge[next], at = firstChance[next]; edge < firstEdge[next + 1]; edge++, at++, followed++) {
      const target = targets[edge];
      if (target >= 0 && menuOf[target] === MID_STEP) addTo(waiting, firstAction[target], reach * links.chances[at]);
      else addTo(chances, rename(target), reach * links.chances[at]);
    }
  }
  return { chances, means };
}

function addTo(sums: Map<number, number>, key: number, amount: number): void {
  sums.set(key, (sums.get(key) ?? 0) + amount);
}
