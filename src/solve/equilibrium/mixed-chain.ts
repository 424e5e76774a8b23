import { actionCount, type Chain, NO_DECISION } from "../../chain/chain.js";

/**
 * The chain that some shares induce, for loops whose shares keep changing. A node's one action is rewritten in place,
 * where all of its old actions' edges lay, and a second one that nothing takes fills the rest of that room.
 */
export class MixedChain {
  readonly chain: Chain;

  constructor(private readonly source: Chain) {
    const { nodes, edges } = source;
    this.chain = {
      ...source,
      actions: 2 * nodes,
      menuOf: new Int32Array(nodes).fill(NO_DECISION),
      firstAction: new Int32Array(nodes).map((_, node) => 2 * node),
      firstEdge: new Int32Array(2 * nodes + 1),
      firstChance: new Int32Array(2 * nodes),
      targets: new Int32Array(edges),
      chances: new Float64Array(edges),
    };
  }

  /** `shares` are by action. */
  mix(node: number, shares: Float64Array): void {
    const { source, chain } = this;
    const first = source.firstAction[node];
    let made = source.firstEdge[first];
    chain.firstEdge[2 * node] = chain.firstChance[2 * node] = made;
    for (let action = first, end = first + actionCount(source, node); action < end; action++) {
      if (shares[action] === 0) continue;
      let at = source.firstChance[action];
      for (let edge = source.firstEdge[action]; edge < source.firstEdge[action + 1]; edge++) {
        chain.targets[made] = source.targets[edge];
        chain.chances[made++] = shares[action] * source.chances[at++];
      }
    }
    chain.firstEdge[2 * node + 1] = made;
  }
}
