// The kinds of game that the audit plays. Ordinary games barely visit the states behind a rare outcome, and
// seldom last long enough for a hidden counter to matter.
import { actionCount, type Chain, START } from "../../chain/chain.js";
import { evenly, naturally, type Random } from "../../dice/steering.js";
import type { Move, Style } from "./walks.js";

const OUTCOMES_IN_MASK = 8;

export function plainStyles(random: Random): Style[] {
  const anyBranch = evenly(random);
  const goesOn = (move: Move): number => (move.row === undefined ? -1 : 0);
  return [
    { steer: naturally(random), tries: 1, score: () => 0 },
    { steer: anyBranch, tries: 4, score: goesOn },
    { steer: anyBranch, hasHabits: true, tries: 12, score: goesOn },
  ];
}

/** States are numbered as they were found, so the move to the lowest number makes the least progress. */
export function lingeringStyle(random: Random): Style {
  const [anyBranch, likelyBranch] = [evenly(random), naturally(random)];
  return {
    steer: (...draw) => (random() < 0.5 ? anyBranch : likelyBranch)(...draw),
    hasHabits: true,
    tries: 6,
    triesToGoOn: 60,
    score: ({ row, target }, from = 0) =>
      row === undefined || target === undefined ? Number.NEGATIVE_INFINITY : Math.min(0, from - target),
  };
}

export function stylesTowardOutcomes(chain: Chain, random: Random): Style[] {
  const masks = outcomeMasks(chain);
  const maskOf = (target: number | undefined): number =>
    target === undefined ? 0 : target < 0 ? endingMask(chain.endings[~target]) : masks[target];
  const bits = Array.from({ length: OUTCOMES_IN_MASK }, (_, bit) => 1 << bit).filter((bit) => masks[START] & bit);
  return bits.flatMap((bit) => {
    const score = ({ target }: Move): number => (maskOf(target) & bit ? 0 : -1);
    // The dice's first or last branch is often the lucky one.
    const lucky = (size: number): number => Math.floor(size * random() ** 3);
    return [evenly(random), lucky].map((steer) => ({ steer, tries: 40, score }));
  });
}

/** By node: a bit for each outcome that it can reach. One backward sweep finds the routes through later nodes. */
function outcomeMasks(chain: Chain): Uint8Array {
  const { nodes, targets, firstEdge, firstAction } = chain;
  const byEnding = Uint8Array.from(chain.endings, endingMask);
  const masks = new Uint8Array(nodes);
  for (let node = nodes - 1; node >= 0; node--) {
    let mask = 0;
    const end = firstEdge[firstAction[node] + actionCount(chain, node)];
    for (let edge = firstEdge[firstAction[node]]; edge < end; edge++) {
      mask |= targets[edge] < 0 ? byEnding[~targets[edge]] : masks[targets[edge]];
    }
    masks[node] = mask;
  }
  return masks;
}

function endingMask(outcome: number): number {
  return outcome >= 0 ? 1 << (outcome % OUTCOMES_IN_MASK) : 0;
}
