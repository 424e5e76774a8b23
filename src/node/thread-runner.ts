import { availableParallelism } from "node:os";
import type { Job, JobResult } from "../evaluate/job.js";
import { runJob } from "../evaluate/run-job.js";
import type { Runner, Watch } from "../evaluate/runner.js";
import type { LoadedGame } from "./load-game.js";
import { memoryBudget, roomForWorkers } from "./memory.js";
import type { WorkerPool } from "./worker-pool.js";

export interface ThreadOptions {
  /** By default one a core. There are fewer if they don't fit in memory. */
  threads?: number;
  /** Solves in this thread. That saves starting a worker, but blocks all else, signals too, until it is done. */
  solveHere?: boolean;
}

// Starting the workers takes about 100 ms, so a simulation stays in this thread until it shows one of these
// signs of being long. It comes in about fifty blocks.
const GAMES_IN_LONG_BLOCK = 10_000;
const MILLISECONDS_FOR_SLOW_BLOCK = 50;
const MOST_MILLISECONDS_HERE = 250;

/** Runs a game's jobs on worker threads, which start only when the work turns out to need them. */
export class ThreadRunner implements Runner {
  readonly threads: number;
  readonly memory = memoryBudget();
  private readonly solvesHere: boolean;
  private pool?: Promise<WorkerPool>;
  private millisecondsLeftHere = MOST_MILLISECONDS_HERE;
  private isClosed = false;

  constructor(
    private readonly loaded: LoadedGame,
    { threads = availableParallelism(), solveHere = false }: ThreadOptions = {},
  ) {
    const room = roomForWorkers();
    this.threads = Math.max(1, Math.min(threads, room));
    this.solvesHere = solveHere || room === 0;
  }

  async run<J extends Job>(job: J, watch: Watch = {}): Promise<JobResult<J>> {
    // Lets signals in between the jobs that run here.
    if (this.runsHere(job)) await new Promise(setImmediate);
    watch.signal?.throwIfAborted();
    if (this.isClosed) throw new Error("The runner is closed.");
    if (!this.runsHere(job)) return (await this.openPool()).run(job, watch);

    const start = Date.now();
    const result = runJob(this.loaded.game, job, watch.onProgress);
    const spent = job.kind === "simulate" ? Date.now() - start : 0;
    this.millisecondsLeftHere = spent > MILLISECONDS_FOR_SLOW_BLOCK ? 0 : this.millisecondsLeftHere - spent;
    return result;
  }

  /** Stops the workers, and whatever they are doing. */
  async close(): Promise<void> {
    this.isClosed = true;
    await (await this.pool)?.close();
  }

  private runsHere(job: Job): boolean {
    if (job.kind !== "simulate") return this.solvesHere;
    if (this.threads === 1 && this.solvesHere) return true;
    return this.pool === undefined && this.millisecondsLeftHere > 0 && job.block.games < GAMES_IN_LONG_BLOCK;
  }

  private openPool(): Promise<WorkerPool> {
    this.pool ??= import("./worker-pool.js").then(({ WorkerPool }) => new WorkerPool(this.loaded.module, this.threads));
    return this.pool;
  }
}
