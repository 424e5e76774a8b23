import { grouped } from "../../base/error.js";
import { outOfReach } from "../../base/out-of-reach.js";
import type { Chain } from "../../chain/chain.js";
import { type Effort, WORK_PER_NODE } from "../effort.js";
import { dissectionOrder } from "./dissection.js";
import { Elimination } from "./elimination.js";
import { GaussSeidel } from "./gauss-seidel.js";
import { Loop } from "./loop.js";

// In multiplications.
const EASY_WORK_PER_MOVE = 60;
const EASY_WORK = 300_000;
const TURN = 1e8;

/** Solves one loop after another, each by whichever method gets there first. */
export class LoopSolver {
  readonly loop: Loop;
  private readonly elimination: Elimination;
  private isEliminated = false;

  constructor(
    nodes: number,
    readonly effort: Effort,
  ) {
    this.loop = new Loop(nodes);
    this.elimination = new Elimination(this.loop);
  }

  /** Takes up the loop that these nodes make under a policy, which a chain with no decisions doesn't need. */
  load(chain: Chain, members: Int32Array, policy = chain.firstAction): Loop {
    this.loop.load(chain, members, policy);
    this.isEliminated = false;
    return this.loop;
  }

  /** Turns what each member gains in one step into all that it gains before leaving, in each vector. */
  solveValues(vectors: readonly Float64Array[]): void {
    if (this.eliminateOrIterate(vectors, false)) for (const vector of vectors) this.elimination.solveValues(vector);
  }

  /** Turns the chance of entering at each member into the mean number of visits to it. */
  solveVisits(vector: Float64Array): void {
    if (this.eliminateOrIterate([vector], true)) this.elimination.solveVisits(vector);
  }

  /** True if the elimination is ready to use, and false if iteration has already solved the vectors. */
  private eliminateOrIterate(vectors: readonly Float64Array[], isForVisits: boolean): boolean {
    const { loop, elimination, effort } = this;
    const eliminates = (work: number): boolean => {
      effort.spend(elimination.advance(work));
      this.isEliminated = elimination.isDone;
      return this.isEliminated;
    };
    effort.spend(WORK_PER_NODE * loop.size + (this.isEliminated ? elimination.bytes / 12 : 0));
    if (this.isEliminated) return true;
    // Chains, streaks and turns that start over need no better order than the one that they were found in.
    elimination.begin();
    if (eliminates(EASY_WORK + EASY_WORK_PER_MOVE * loop.starts[loop.size])) return true;

    // Elimination doesn't mind a slow loop, nor iteration a tangled one. Taking turns costs at most twice the better.
    elimination.begin(dissectionOrder(loop));
    let iterations: GaussSeidel[] | undefined;
    while (effort.spent < 1) {
      if (3 * elimination.bytes < effort.allowance.spareBytes && eliminates(TURN)) return true;
      iterations ??= vectors.map((vector) => new GaussSeidel(loop, vector, isForVisits));
      iterations.find((iteration) => !iteration.isDone)?.advance(TURN);
      effort.spend(TURN);
      if (iterations.every((iteration) => iteration.isDone)) {
        for (const [index, { solution }] of iterations.entries()) vectors[index].set(solution);
        return false;
      }
    }
    throw outOfReach(
      `The fight can loop among ${grouped(loop.size)} states, too many and too slowly to solve exactly.`,
    );
  }
}
