// How far from an equilibrium some other way of playing is, such as one that was learned.
import { beginsStep, type Chain, START } from "../../chain/chain.js";
import type { Seat } from "../../game/decision.js";
import { Memory, type Observation } from "../../game/memory.js";
import { gainsOf } from "./best-reply.js";
import { type SeatedRequest, unrolled } from "./solve-secrets.js";
import type { Tree } from "./tree.js";

/** How often a seat takes each option of its last observation. */
export type MixOf = (memory: Memory, seat: Seat) => ArrayLike<number>;

/** `views` are by seat, and then by position. Throws `outOfReach` where the seats' pasts are too many. */
export function gainAgainst(
  chain: Chain,
  views: readonly Observation[][],
  mixOf: MixOf,
  request: SeatedRequest,
): number {
  const { form, goals } = unrolled(chain, request);
  const { tree } = form;
  const profile = tree.seats.map(({ seat, count, first, nodes, sequences }, place) => {
    const shares = new Float64Array(sequences);
    for (let set = 0; set < count; set++) {
      const mix = first[set + 1] - first[set] === 1 ? [1] : mixOf(memoryAt(tree, nodes[set], place, views[seat]), seat);
      shares.set(mix, first[set]);
    }
    return shares;
  });
  const payoffs = goals.map((goal) => form.payoffsFor(goal));
  return Math.max(0, ...gainsOf(tree.seats, payoffs, profile));
}

function memoryAt(tree: Tree, last: number, seat: number, views: readonly Observation[]): Memory {
  const { chain, seats, positions, origins, before, offered } = tree;
  const path = [last];
  while (path[0] !== START) path.unshift(origins[path[0]]);
  const memory = new Memory();
  for (const [at, node] of path.entries()) {
    if (!beginsStep(chain, positions[node])) continue;
    const observation = views[positions[node]];
    const first = offered[node * seats.length + seat];
    memory.see(observation);
    if (first > 0 && node !== last)
      memory.choose(observation.options[before[path[at + 1] * seats.length + seat] - first]);
  }
  return memory;
}
