import { LIMITS } from "../../base/limits.js";
import { outOfReach } from "../../base/out-of-reach.js";
import { type Chain, REMAINDER, START } from "../../chain/chain.js";
import { seededRandom } from "../../dice/steering.js";
import { emptySample, type Histogram, record } from "../../simulate/sample.js";
import type { Flow, Stall } from "../flow.js";
import { type Amounts, amountOn } from "./level-flow.js";

const GAMES = { fewest: 1000, most: 100_000 };
/** Among a million values, this many games repeat one fifty times or more. */
const SURVEY_GAMES = 10 * Math.sqrt(LIMITS.shownValues);
/** About a second's worth. Games are planned by their mean length, and given up at ten times that. */
const MOVES = { planned: 3e7, most: 3e8 };

/** Samples a running total by walks through a chain. They run no game code, and are the same every time. */
export class SampledTotals {
  /** As many as can be afforded, or 0 if that is too few to be of use. */
  readonly games: number;
  /** By game played so far. NaN where it has no last total. */
  private readonly totals: number[] = [];
  private readonly random = seededRandom(0, 0);
  private moves = 0;

  constructor(
    private readonly flow: Flow,
    private readonly amounts: Amounts,
    private readonly runningOn: Stall[],
  ) {
    const affordable = Number((MOVES.planned / flow.visits.reduce((sum, visits) => sum + visits)).toPrecision(1));
    this.games = flow.stuck > 0 || affordable < GAMES.fewest ? 0 : Math.min(GAMES.most, affordable);
  }

  /** About how many different totals there are, erring low: Chao's estimate, from how seldom a total comes up twice. */
  estimateValues(): number {
    const hits = new Map<string, number>();
    for (const total of this.play(Math.min(this.games, SURVEY_GAMES))) {
      // Sums of the same fractions in another order differ in their last digits.
      const value = total.toPrecision(Number.isInteger(total) ? 17 : 11);
      hits.set(value, (hits.get(value) ?? 0) + 1);
    }
    const seen = (times: number): number => [...hits.values()].filter((count) => count === times).length;
    return seen(1) ** 2 / (2 * (seen(2) + 1));
  }

  /** Of those of the `games` that have a last total. */
  histogram(): Histogram | undefined {
    const { tallies } = emptySample(0);
    for (const total of this.play(this.games)) if (!Number.isNaN(total)) record(tallies, "", total);
    return tallies.get("");
  }

  private play(games: number): readonly number[] {
    const { totals, amounts, random } = this;
    const { chain, stalls } = this.flow;
    const { firstAction, firstEdge, targets } = chain;
    const upTo = cumulativeChances(chain);
    const stalled = new Uint8Array(chain.nodes);
    for (const { members } of stalls) for (const node of members) stalled[node] = SETTLES;
    for (const { members } of this.runningOn) for (const node of members) stalled[node] = RUNS_ON;
    while (totals.length < games) {
      let [node, total] = [START, 0];
      while (node >= 0 && stalled[node] === 0) {
        if (++this.moves > MOVES.most) throw outOfReach("Some of its games are too long to simulate.");
        const spot = random();
        let edge = firstEdge[firstAction[node]];
        for (let last = firstEdge[firstAction[node] + 1] - 1; edge < last; ) {
          const middle = (edge + last) >>> 1;
          if (spot < upTo[middle]) last = middle;
          else edge = middle + 1;
        }
        total += amountOn(chain, amounts, node, edge);
        node = targets[edge];
      }
      totals.push(node === ~REMAINDER || (node >= 0 && stalled[node] === RUNS_ON) ? Number.NaN : total);
    }
    return totals;
  }
}

const SETTLES = 1;
const RUNS_ON = 2;

/** By edge: the chance of taking it, or an earlier one of its action. */
function cumulativeChances({ actions, edges, firstEdge, firstChance, chances }: Chain): Float64Array {
  const upTo = new Float64Array(edges);
  for (let action = 0; action < actions; action++) {
    for (let edge = firstEdge[action], at = firstChance[action], sum = 0; edge < firstEdge[action + 1]; edge++) {
      sum += chances[at++];
      upTo[edge] = sum;
    }
  }
  return upTo;
}
