import { withRoom } from "../../base/growth.js";
import { actionCount, type Chain } from "../../chain/chain.js";
import { blankWorth, type Objective } from "./objective.js";
import { PolicyIteration } from "./policy-iteration.js";
import { TIE, ValueFunction } from "./value-function.js";
import type { Workspace } from "./workspace.js";

/** Outside a loop, equal worths that were added up in different ways can differ by this much. */
const ROUNDING = 1e-13;

/** Finds what every node is worth under the best play, where the sides take turns, and which actions achieve that. */
export class BackwardInduction {
  readonly values: ValueFunction;
  /** By action: 1 if it is worth as much as any other at its node. A move that only waits may be among these. */
  readonly isBest: Uint8Array;
  hasTies = false;
  /** Whether any open action is worse than another. */
  decides = false;
  private readonly iteration: PolicyIteration;
  private readonly best = blankWorth();
  private readonly other = blankWorth();
  /** The worths of the actions of the node in hand: good, then bad. */
  private worths = new Float64Array(16);

  /** `isOpen`, by action, must leave each node one. */
  constructor(
    private readonly workspace: Workspace,
    private readonly chain: Chain,
    objective: Objective,
    isOpen?: Uint8Array,
  ) {
    this.values = new ValueFunction(chain, objective, workspace.loops, isOpen);
    this.iteration = new PolicyIteration(this.values, workspace);
    this.isBest = new Uint8Array(chain.actions);
  }

  /** A loop is solved again for as long as `narrows` closes some of its actions. */
  solve(narrows?: (members: Int32Array) => boolean): this {
    this.workspace.workBack(
      (node) => this.solveAlone(node),
      (members) => {
        do this.solveLoop(members);
        while (narrows?.(members));
      },
    );
    return this;
  }

  /** For a search that confirms what it finds. Against a good mix every reply nearly ties, and trying them is slow. */
  solveRoughly(): this {
    this.iteration.triesNearTies = false;
    return this.solve();
  }

  private solveAlone(node: number): void {
    const { values, best } = this;
    values.policy[node] = this.markBest(node, ROUNDING);
    values.set(node, best);
    if (values.objective.isMeasure && values.hasStalled) this.iteration.rejectEndlessGain(node);
  }

  private solveLoop(members: Int32Array): void {
    this.iteration.solve(members);
    for (const node of members) this.markBest(node, TIE);
  }

  /** Gives the very best action, and leaves its worth in `best`. */
  private markBest(node: number, tolerance: number): number {
    const { chain, values, isBest, best, other } = this;
    const first = chain.firstAction[node];
    const count = actionCount(chain, node);
    if (count === 1) {
      values.actionValue(node, first, best);
      isBest[first] = 1;
      return first;
    }

    if (2 * count > this.worths.length) this.worths = withRoom(this.worths, 2 * count);
    const { worths } = this;
    let taken = -1;
    for (let option = 0; option < count; option++) {
      if (values.isOpen[first + option] === 0) continue;
      values.actionValue(node, first + option, other);
      worths[2 * option] = other.good;
      worths[2 * option + 1] = other.bad;
      if (taken >= 0 && values.advantage(node, other, best) <= 0) continue;
      taken = first + option;
      best.good = other.good;
      best.bad = other.bad;
    }
    for (let option = 0; option < count; option++) {
      const action = first + option;
      isBest[action] = Number(action === taken);
      if (action === taken || values.isOpen[action] === 0) continue;
      other.good = worths[2 * option];
      other.bad = worths[2 * option + 1];
      if (values.advantage(node, best, other) > tolerance) this.decides = true;
      else {
        isBest[action] = 1;
        this.hasTies = true;
      }
    }
    return taken;
  }
}
