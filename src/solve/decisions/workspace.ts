import type { Chain } from "../../chain/chain.js";
import { type Effort, WORK_PER_NODE } from "../effort.js";
import { Components } from "../loops/components.js";
import type { LoopSolver } from "../loops/loop-solver.js";
import { Traps } from "./stalling.js";

/** What all the passes over one chain's decisions share. It serves any chain made by narrowing that one's choices. */
export class Workspace {
  readonly traps: Traps;
  private readonly components: Components;

  constructor(
    readonly chain: Chain,
    readonly loops: LoopSolver,
    readonly effort: Effort,
  ) {
    this.traps = new Traps(chain.nodes);
    this.components = new Components(chain);
    for (let node = 0; node < chain.nodes; node++) this.components.search(node);
  }

  /** Every node. Outside a loop, each comes after all that it leads to. */
  get order(): Int32Array {
    return this.components.order;
  }

  /** Goes from the endings to the start. A node that leads back only to itself is still alone. */
  workBack(alone: (node: number) => void, loop: (members: Int32Array) => void): void {
    const { components, order, effort } = this;
    for (let start = 0, end = 0; start < order.length; start = end) {
      end = components.endOf(start);
      if (end - start === 1) alone(order[start]);
      else loop(order.subarray(start, end));
      effort.done = end;
      effort.spend(WORK_PER_NODE * (end - start));
    }
  }
}
