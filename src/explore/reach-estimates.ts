import { withRoom } from "../base/growth.js";
import { MID_STEP, START } from "../chain/chain.js";
import type { Graph } from "./graph.js";

/** Each pass takes the nodes that are at least this fraction as likely as the likeliest left over. */
const BAR_STEP = 1e-2;

/**
 * A rough chance of reaching each node, good enough to choose what to explore next. It ignores chance that
 * comes to a node after it was explored, and supposes that `best` may take any action.
 */
export class ReachEstimates {
  private reach = new Float64Array(0);
  private bar = Number.POSITIVE_INFINITY;
  private likeliestDeferred = 0;

  constructor(private readonly graph: Graph) {
    this.reach = withRoom(this.reach, graph.nodes);
    this.reach[START] = 1;
    for (let node = 0; node < graph.nodes; node++) this.pass(node);
  }

  /** Whether the node should wait for a later pass. */
  defers(node: number): boolean {
    if (this.reach[node] >= this.bar) return false;
    this.likeliestDeferred = Math.max(this.likeliestDeferred, this.reach[node]);
    return true;
  }

  lowerBar(): void {
    this.bar = this.likeliestDeferred * BAR_STEP;
    this.likeliestDeferred = 0;
  }

  /** Passes a newly explored node's chance on, through the points in mid-step that it added from `firstNew` on. */
  spread(node: number, firstNew: number): void {
    const { graph } = this;
    this.reach = withRoom(this.reach, graph.nodes);
    this.pass(node);
    for (let next = firstNew; next < graph.nodes; next++) if (graph.menuOf[next] === MID_STEP) this.pass(next);
  }

  private pass(node: number): void {
    const { graph } = this;
    const { targets, chances, firstEdge, firstChance } = graph;
    const reach = Math.min(1, this.reach[node]);
    const first = graph.firstAction[node];
    for (let action = first; action < first + graph.menus[graph.menuOf[node]].actions; action++) {
      for (let edge = firstEdge[action], at = firstChance[action]; edge < firstEdge[action + 1]; edge++, at++) {
        if (targets[edge] >= 0) this.reach[targets[edge]] += reach * chances[at];
      }
    }
  }
}
