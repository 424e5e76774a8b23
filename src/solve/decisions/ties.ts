import { actionCount, actionsOf, type Chain, isRivals, MID_STEP } from "../../chain/chain.js";
import { SIDES, type Side } from "../../game/decision.js";
import { STEPS } from "../../game/referee.js";
import { BackwardInduction } from "./backward-induction.js";
import { blankWorth, measureObjective } from "./objective.js";
import { TIE, type ValueFunction } from "./value-function.js";
import type { Workspace } from "./workspace.js";

/** More than a loop can lose, in all its laps, to ties that are true but for rounding. */
const FALSE_TIE = 50 * TIE;

/**
 * By action: how often the best play takes it. Of the actions that keep the goal's value, both sides take those that
 * lead soonest to an ending or a certain stall, and share evenly what still ties. So neither the order of the options
 * nor their names can matter.
 */
export function shareTies(workspace: Workspace, goal: BackwardInduction): Float64Array {
  const { chain } = goal.values;
  const isTaken = goal.hasTies ? new TieBreak(workspace, goal).quickest() : goal.isBest;
  const shares = new Float64Array(chain.actions);
  for (let node = 0; node < chain.nodes; node++) {
    const first = chain.firstAction[node];
    const end = first + actionCount(chain, node);
    let taken = 0;
    for (let action = first; action < end; action++) taken += isTaken[action];
    for (let action = first; action < end; action++) shares[action] = isTaken[action] / taken;
  }
  return shares;
}

class TieBreak {
  private readonly chain: Chain;
  private readonly values: ValueFunction;
  /** By action. It is narrowed wherever the quickest of the tied actions would not keep the value after all. */
  private readonly isTied: Uint8Array;
  private readonly stalls: Int32Array;
  private readonly byLength: BackwardInduction;
  private readonly worth = blankWorth();

  constructor(
    private readonly workspace: Workspace,
    private readonly goal: BackwardInduction,
  ) {
    this.values = goal.values;
    this.chain = goal.values.chain;
    this.isTied = goal.isBest;
    this.isTied[0] = 1;
    this.stalls = this.certainStalls();
    const chain = endingAt(this.chain, this.stalls);
    const fewestSteps = measureObjective(chain, STEPS, { player: false, rival: false });
    this.byLength = new BackwardInduction(workspace, chain, fewestSteps, this.isTied);
    // Any other start might take longer than a number can hold.
    this.byLength.values.policy.set(this.values.policy);
    for (const node of this.stalls) this.byLength.values.policy[node] = 0;
  }

  /** By action: 1 if it is taken. */
  quickest(): Uint8Array {
    const { isBest } = this.byLength.solve((members) => this.dropFalseTies(members) || this.insistOnEnding(members));
    for (const node of this.stalls) {
      for (const action of actionsOf(this.chain, node)) isBest[action] = this.isTied[action];
    }
    return isBest;
  }

  /** The nodes from which no tied action can ever lead to an ending. */
  private certainStalls(): Int32Array {
    const { workspace, chain, values, isTied } = this;
    if (!values.hasStalled) return new Int32Array(0);
    const candidates = workspace.order.filter((node) => values.overStall(node) === 0);
    const permits = (_: number, action: number): boolean => isTied[action] === 1;
    return workspace.traps.find(chain, candidates, () => false, permits);
  }

  /**
   * A loss that rounds to nothing in one step can add up over a slow loop. So the loop is solved with each node's
   * first quickest action, then its second, and so on. If that moves a value, only the goal's own choice stands.
   */
  private dropFalseTies(members: Int32Array): boolean {
    const { chain, values, byLength, worth } = this;
    const doubtful = [...members.filter((node) => !values.isCertain(node) && this.hasTie(node))].map((node) => {
      const quickest = actionsOf(chain, node).filter((action) => byLength.isBest[action] === 1);
      return { node, quickest, found: values.policy[node], before: values.get(node, blankWorth()) };
    });
    if (doubtful.length === 0) return false;
    const restore = values.remember(members);
    let isFalse = false;
    for (let rank = 0; !isFalse && doubtful.some(({ quickest }) => rank < quickest.length); rank++) {
      for (const node of members)
        if (byLength.values.policy[node] !== 0) values.policy[node] = byLength.values.policy[node];
      for (const { node, quickest } of doubtful) values.policy[node] = quickest[rank] ?? values.policy[node];
      values.evaluate(members);
      isFalse = doubtful.some(({ node, before }) => Math.abs(values.gain(values.get(node, worth), before)) > FALSE_TIE);
    }
    restore();
    if (!isFalse) return false;
    this.goal.decides = true;
    const closes = doubtful.map(({ node, found }) => this.keepOnly(node, (action) => areTwins(chain, action, found)));
    return closes.includes(true);
  }

  /** A side that is ahead must not count on the other to end the fight, where that one could stall it for ever. */
  private insistOnEnding(members: Int32Array): boolean {
    if (this.values.objective.isMeasure) return false;
    return SIDES.map((side) => this.breakOutOfTraps(members, side)).includes(true);
  }

  private breakOutOfTraps(members: Int32Array, side: Side): boolean {
    const { chain, values, isTied, byLength, worth } = this;
    const { traps } = this.workspace;
    const isOthers = (node: number): boolean => isRivals(chain, node) !== (side === "rival");
    if (!members.some((node) => isOthers(node) && this.hasTie(node))) return false;
    const permits = (node: number, action: number): boolean =>
      (isOthers(node) ? isTied : byLength.isBest)[action] === 1;
    const stepsOut = (node: number): number =>
      actionsOf(chain, node)
        .filter((action) => !isOthers(node) && isTied[action] === 1 && !traps.stays(chain, action))
        .reduce((least, action) => Math.min(least, byLength.values.actionValue(node, action, worth).good), Infinity);

    let trapped: Int32Array = members.filter(
      (node) => values.overStall(node) === (values.objective.seeks[side] ? 1 : -1),
    );
    for (let hasNarrowed = false; ; hasNarrowed = true) {
      trapped = traps.find(chain, trapped, isOthers, permits);
      const steps = Array.from(trapped, stepsOut);
      const fewest = steps.reduce((a, b) => Math.min(a, b), Infinity);
      if (fewest === Infinity) return hasNarrowed;
      // A way out that is a step or more slower may prove needless, once these are taken.
      for (const node of trapped.filter((_, place) => steps[place] - fewest < 1 - FALSE_TIE)) {
        this.keepOnly(node, (action) => !traps.stays(chain, action));
      }
    }
  }

  private hasTie(node: number): boolean {
    const first = this.chain.firstAction[node];
    let tied = 0;
    for (let action = first; action < first + actionCount(this.chain, node); action++) tied += this.isTied[action];
    return tied > 1;
  }

  /** Whether that closed any. */
  private keepOnly(node: number, keeps: (action: number) => boolean): boolean {
    const tied = actionsOf(this.chain, node).filter((action) => this.isTied[action] === 1);
    if (!tied.some(keeps)) return false;
    for (const action of tied) this.byLength.isBest[action] = this.isTied[action] = Number(keeps(action));
    return !tied.every(keeps);
  }
}

/** The chain in which the fight is over at these nodes, with no further step. */
function endingAt(chain: Chain, nodes: Int32Array): Chain {
  if (nodes.length === 0) return chain;
  const [firstAction, menuOf] = [chain.firstAction.slice(0, chain.nodes), chain.menuOf.slice(0, chain.nodes)];
  for (const node of nodes) [firstAction[node], menuOf[node]] = [0, MID_STEP];
  return { ...chain, firstAction, menuOf };
}

/** Whether two actions lead to the same places with the same chances. */
function areTwins({ firstEdge, firstChance, targets, chances }: Chain, a: number, b: number): boolean {
  const [first, second] = [a, b].map((action) => {
    const own = targets.subarray(firstEdge[action], firstEdge[action + 1]);
    return Array.from(own, (target, edge) => `${target} ${chances[firstChance[action] + edge]}`).sort();
  });
  return first.join() === second.join();
}
