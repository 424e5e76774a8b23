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
const HEAD_START_PER_MOVE = 500;
const TURN = 1e8;

/** Solves one loop after another, each by whichever method gets there first. */
export class LoopSolver {
  readonly loop: Loop;
  private readonly elimination: Elimination;
  private isEliminated = false;
  private stage: "new" | "tangled" | "ordered" = "new";
  /** The work that iteration may still do on this loop before elimination takes turns with it. */
  private headStart = 0;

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
    this.stage = "new";
    this.headStart = HEAD_START_PER_MOVE * this.loop.starts[this.loop.size];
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
    effort.spend(WORK_PER_NODE * loop.size + (this.isEliminated ? elimination.bytes / 12 : 0));
    if (this.isEliminated || (this.stage === "new" && this.eliminatesAsFound())) return true;

    // Elimination doesn't mind a slow loop, nor iteration a tangled one. Taking turns costs at most twice the better.
    const iterations = vectors.map((vector) => new GaussSeidel(loop, vector, isForVisits));
    let lead = 0;
    for (const iteration of iterations) {
      while (!iteration.isDone) {
        if (effort.spent >= 1) throw this.tooSlow();
        const work = iteration.advance();
        effort.spend(work);
        // A loop that is soon left is iterated in less time than it takes to order it.
        if (iteration.isFading && this.headStart > 0) this.headStart -= work / vectors.length;
        else if (!iteration.isDone) lead += work;
        if (lead > 0 && 3 * elimination.bytes < effort.allowance.spareBytes) lead -= this.eliminateInOrder(lead);
        if (this.isEliminated) return true;
      }
    }
    for (const [index, { solution }] of iterations.entries()) vectors[index].set(solution);
    return false;
  }

  /** Chains, streaks and turns that start over need no better order than the one that they were found in. */
  private eliminatesAsFound(): boolean {
    const { loop, elimination } = this;
    this.stage = "tangled";
    elimination.begin();
    for (let spent = 0; !this.isEliminated; ) {
      const earned = EASY_WORK + EASY_WORK_PER_MOVE * loop.starts[elimination.done];
      if (spent >= earned) return false;
      spent += this.eliminate(earned - spent);
    }
    return true;
  }

  /** It goes on from where it was, so a loop that is solved again and again is eliminated in the end. */
  private eliminateInOrder(work: number): number {
    if (this.stage !== "ordered") this.elimination.begin(dissectionOrder(this.loop));
    this.stage = "ordered";
    return this.eliminate(Math.max(work, TURN));
  }

  private eliminate(work: number): number {
    const spent = this.elimination.advance(work);
    this.effort.spend(spent);
    this.isEliminated = this.elimination.isDone;
    return spent;
  }

  private tooSlow(): Error {
    const states = grouped(this.loop.size);
    return outOfReach(`The fight can loop among ${states} states, too many and too slowly to solve exactly.`);
  }
}
