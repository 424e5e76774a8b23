// A tree in sequence form (von Stengel). With perfect recall, the chance of coming to a node is that of its dice times
// that of each seat's last sequence. So what a seat expects is one flat sum, and play is solved with no more of the tree.
import { quote } from "../../base/error.js";
import { withRoom } from "../../base/growth.js";
import { outOfReach } from "../../base/out-of-reach.js";
import { START } from "../../chain/chain.js";
import type { Random } from "../../dice/steering.js";
import { RowTable } from "../../explore/states/row-table.js";
import type { Goal } from "../../game/goal.js";
import { amountOf, blankWorth, type Objective, objectiveFor } from "../decisions/objective.js";
import { ValueFunction } from "../decisions/value-function.js";
import { Components } from "../loops/components.js";
import { LoopSolver } from "../loops/loop-solver.js";
import { playedChain } from "./played-chain.js";
import type { InformationSets, Profile, Tree } from "./tree.js";

/** The terms of one seat's sum. Each is an amount, which it gets as often as every seat plays the term's sequence. */
export interface Payoffs {
  readonly amounts: Float64Array;
  /** By seat, and then by term. */
  readonly sequences: readonly Int32Array[];
}

export class SequenceForm {
  /** By node, where a decision lies ahead: how often the dice lead there if the seats' choices do. */
  private readonly chances: Float64Array;

  /** `loops` is for the chain that was unrolled. */
  constructor(
    readonly tree: Tree,
    private readonly loops: LoopSolver,
  ) {
    this.chances = chancesIn(tree, new LoopSolver(tree.nodes, loops.effort));
  }

  payoffsFor(goal: Goal): Payoffs {
    return this.payoffs(objectiveFor(this.tree.chain, goal), "maximize" in goal ? 1 : -1);
  }

  /** A seat that wants less of the objective has the `sign` -1. A mean that the fight may never end to give is `endless`. */
  payoffs(objective: Objective, sign = 1, endless?: number): Payoffs {
    const { chain, seats, nodes, positions, ahead, before, offered, picks } = this.tree;
    const values = new ValueFunction(chain, objective, this.loops);
    const settled = Int32Array.from(ahead.keys()).filter((position) => ahead[position] === 0);
    values.evaluate(settled);
    const worth = blankWorth();
    // An action earns what it adds, and all that follows where it leaves nothing to decide.
    const earnings = new Float64Array(chain.actions);
    for (let position = 0; position < chain.nodes; position++) {
      const first = chain.firstAction[position];
      const end = ahead[position] === 0 ? first : first + chain.menus[chain.menuOf[position]].actions;
      for (let action = first; action < end; action++) {
        let sum = values.rewardOf(position, action);
        for (
          let edge = chain.firstEdge[action], at = chain.firstChance[action];
          edge < chain.firstEdge[action + 1];
          edge++, at++
        ) {
          const target = chain.targets[edge];
          if (target >= 0 && ahead[target] !== 0) continue;
          const reached =
            target < 0 ? { good: objective.good[~target], bad: objective.bad[~target] } : values.get(target, worth);
          sum += chain.chances[at] * amountOf(objective, reached);
        }
        if (Number.isNaN(sum) && endless === undefined)
          throw outOfReach(`The fight might never end, so no play is best for ${quote(objective.name)}.`);
        earnings[action] = Number.isNaN(sum) ? (endless ?? 0) : sign * sum;
      }
    }

    const terms = new RowTable();
    const row = new Int32Array(seats.length);
    const sequences = seats.map(() => new Int32Array(0));
    let amounts = new Float64Array(0);
    for (let node = 0; node < nodes; node++) {
      const menu = chain.menuOf[positions[node]];
      const first = chain.firstAction[positions[node]];
      for (let action = 0; action < chain.menus[menu].actions; action++) {
        if (earnings[first + action] === 0) continue;
        for (let seat = 0, at = node * seats.length; seat < seats.length; seat++, at++) {
          const pick = picks[menu][seat];
          row[seat] = pick ? offered[at] + pick.options[action] : before[at];
        }
        const term = terms.add(row, row.length);
        amounts = withRoom(amounts, term + 1);
        amounts[term] += this.chances[node] * earnings[first + action];
        for (let seat = 0; seat < seats.length; seat++) {
          sequences[seat] = withRoom(sequences[seat], term + 1);
          sequences[seat][term] = row[seat];
        }
      }
    }
    return { amounts: amounts.subarray(0, terms.size), sequences };
  }

  /** By the first sequence of each of a seat's sets: how often the dice and the other seats' plans lead there. */
  arrivals(seat: number, plans: Profile): Float64Array {
    const { seats, nodes, before, offered } = this.tree;
    const arrivals = new Float64Array(seats[seat].sequences);
    for (let node = 0, at = 0; node < nodes; node++, at += seats.length) {
      if (offered[at + seat] === 0) continue;
      let chance = this.chances[node];
      for (let other = 0; other < seats.length; other++) if (other !== seat) chance *= plans[other][before[at + other]];
      arrivals[offered[at + seat]] += chance;
    }
    return arrivals;
  }
}

/** Every option alike, or with `random`, somewhat unlike. */
export function evenShares({ count, first, sequences }: InformationSets, random: Random = () => 0): Float64Array {
  const shares = new Float64Array(sequences).map(() => 1 + random());
  for (let set = 0; set < count; set++) {
    let sum = 0;
    for (let option = first[set]; option < first[set + 1]; option++) sum += shares[option];
    for (let option = first[set]; option < first[set + 1]; option++) shares[option] /= sum;
  }
  return shares;
}

export function plansOf(seats: readonly InformationSets[], profile: Profile): Float64Array[] {
  return seats.map((sets, seat) => planOf(sets, profile[seat]));
}

export function expectedOf(payoffs: Payoffs, plans: Profile): number {
  return earningsOf(payoffs, 0, plans).reduce((sum, amount, sequence) => sum + amount * plans[0][sequence], 0);
}

/** The mean size of a payoff. */
export function stakesOf({ amounts, sequences }: Payoffs, plans: Profile): number {
  return expectedOf({ amounts: amounts.map(Math.abs), sequences }, plans);
}

/** The realization plan of some shares. By sequence, it is the chance that the seat makes all of its choices. */
export function planOf(
  { count, first, parents }: InformationSets,
  shares: Float64Array,
  plan: Float64Array = new Float64Array(shares.length),
): Float64Array {
  plan[0] = 1;
  for (let set = 0; set < count; set++) {
    const reach = plan[parents[set]];
    for (let sequence = first[set]; sequence < first[set + 1]; sequence++) plan[sequence] = reach * shares[sequence];
  }
  return plan;
}

/** By sequence: what it earns before the seat's next decision, against the other seats' plans. */
export function earningsOf(
  { amounts, sequences }: Payoffs,
  seat: number,
  plans: Profile,
  earnings: Float64Array = new Float64Array(plans[seat].length),
): Float64Array {
  const own = sequences[seat];
  earnings.fill(0);
  if (plans.length === 2) {
    // The usual case, in half the time.
    const [plan, theirs] = [plans[1 - seat], sequences[1 - seat]];
    for (let term = 0; term < amounts.length; term++) earnings[own[term]] += amounts[term] * plan[theirs[term]];
    return earnings;
  }
  for (let term = 0; term < amounts.length; term++) {
    let amount = amounts[term];
    for (let other = 0; other < plans.length; other++)
      if (other !== seat) amount *= plans[other][sequences[other][term]];
    earnings[own[term]] += amount;
  }
  return earnings;
}

function chancesIn(tree: Tree, loops: LoopSolver): Float64Array {
  const chain = playedChain(tree);
  const { firstEdge, targets } = chain;
  const components = new Components(chain);
  components.search(START);
  const { order, opens } = components;
  const chances = new Float64Array(tree.nodes);
  chances[START] = 1;
  for (let end = components.length, start = end - 1; end > 0; end = start--) {
    while (opens[start] === 0) start--;
    const head = order[start];
    if (tree.ahead[tree.positions[head]] === 0) continue;
    if (end - start === 1 && !leadsToItself(head)) passOn(head, chances[head]);
    else {
      // A reroll loop in mid-step.
      const members = order.subarray(start, end);
      const visits = Float64Array.from(members, (node) => chances[node]);
      loops.load(chain, members);
      loops.solveVisits(visits);
      for (const [place, node] of members.entries()) passOn(node, visits[place]);
      for (const [place, node] of members.entries()) chances[node] = visits[place];
    }
  }
  return chances;

  function passOn(node: number, times: number): void {
    for (let edge = firstEdge[node + 1]; edge < firstEdge[node + 2]; edge++) {
      if (targets[edge] >= 0) chances[targets[edge]] += times * chain.chances[edge];
    }
  }

  function leadsToItself(node: number): boolean {
    for (let edge = firstEdge[node + 1]; edge < firstEdge[node + 2]; edge++) if (targets[edge] === node) return true;
    return false;
  }
}
