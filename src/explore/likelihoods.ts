import { withRoom } from "../base/growth.js";
import { START } from "../chain/chain.js";
import type { Graph } from "./graph.js";

/** Each pass takes the states that are at least this fraction as likely as the likeliest left over. */
const BAR_STEP = 1e-2;

/**
 * A rough chance of reaching each state, good enough to choose what to explore next. It ignores chance that
 * comes to a state after it was explored, and supposes that `best` may take any action.
 */
export class Likelihoods {
  private reach = new Float64Array(0);
  private bar = Number.POSITIVE_INFINITY;
  private likeliestDeferred = 0;

  constructor(private readonly graph: Graph) {
    this.reach = withRoom(this.reach, graph.states);
    this.reach[START] = 1;
    for (let state = 0; state < graph.states; state++) this.spread(state);
  }

  /** Whether the state should wait for a later pass. */
  defers(state: number): boolean {
    if (this.reach[state] >= this.bar) return false;
    this.likeliestDeferred = Math.max(this.likeliestDeferred, this.reach[state]);
    return true;
  }

  lowerBar(): void {
    this.bar = this.likeliestDeferred * BAR_STEP;
    this.likeliestDeferred = 0;
  }

  /** Passes a newly explored state's chance on to where it leads. */
  spread(state: number): void {
    const { graph } = this;
    const { targets, chances, firstEdge, firstChance } = graph;
    this.reach = withRoom(this.reach, graph.states);
    const reach = Math.min(1, this.reach[state]);
    const first = graph.firstAction[state];
    for (let action = first; action < first + graph.actionCount(state); action++) {
      for (let edge = firstEdge[action], at = firstChance[action]; edge < firstEdge[action + 1]; edge++, at++) {
        if (targets[edge] >= 0) this.reach[targets[edge]] += reach * chances[at];
      }
    }
  }
}
