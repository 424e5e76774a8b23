// Every job goes through a Scheduler, which settles when and where it runs. That may follow the clock, since a job
// gives the same result anywhere.
import pLimit from "p-limit";
import { outOfReach } from "../base/out-of-reach.js";
import type { Game } from "../game/define-game.js";
import type { Progress } from "../game/report.js";
import type { Job, JobResult, JobResults, SolveJob } from "./job.js";
import { runJob } from "./run-job.js";

/** Carries out the jobs of one game: in this thread, or on workers that have loaded the same game. */
export interface Runner {
  /** How many jobs can run at once. */
  readonly threads: number;
  /** The bytes that all the jobs running at once may use between them. */
  readonly memory: number;
  /** Rejects with the signal's reason if it is aborted. */
  run<J extends Job>(job: J, watch?: Watch): Promise<JobResult<J>>;
}

export interface Watch {
  onProgress?(progress: Progress): void;
  signal?: AbortSignal;
}

/** For each kind of job, the milliseconds that it may have of this thread in all, to save starting workers. */
export type Allowances = Partial<Record<Job["kind"], number>>;

export interface SchedulerOptions {
  /** Node's threads, the browser's, or a runner of the user's. With none, every job runs here. */
  workers?: Runner;
  allowances?: Allowances;
  memory?: number;
  /** Lets signals and messages in before each job that runs here. */
  pause?(): Promise<unknown>;
  /** The clock that allowances are spent by, in milliseconds. */
  now?(): number;
}

/** For when nothing says how much memory there is. The classic zombie game fits in it. */
const DEFAULT_MEMORY = 2 * 2 ** 30;
/** With less memory than this each, so many solves would have to run again that it is quicker to run fewer at once. */
const LEAST_SHARE = 512 * 2 ** 20;
/** A job that takes more of its allowance than this shows that the work is long. So does a block of this many games. */
const LONG = { part: 1 / 5, games: 10_000 };

/** Runs each job in this thread. A signal is heeded only between jobs. */
export function inProcessRunner(game: Game, memory?: number): Runner {
  return new Scheduler(game, { memory });
}

export class Scheduler implements Runner {
  readonly threads: number;
  readonly memory: number;
  private readonly spent: Allowances = {};
  private readonly solves = pLimit(1);
  private sharing: "unneeded" | "wanted" | "failed" = "unneeded";

  constructor(
    private readonly game: Game,
    private readonly options: SchedulerOptions,
  ) {
    this.threads = options.workers?.threads ?? 1;
    this.memory = options.memory ?? options.workers?.memory ?? DEFAULT_MEMORY;
  }

  readonly run = <J extends Job>(job: J, watch: Watch = {}): Promise<JobResult<J>> => {
    const isLarge = job.kind === "solve" && job.budget.quickWork === undefined;
    return (isLarge ? this.solve(job, watch) : this.place(job, watch)) as Promise<JobResult<J>>;
  };

  /**
   * Solves that overlap share the memory. Once one has failed in its share, it and the rest run alone, so company
   * never changes an answer.
   */
  private async solve(job: SolveJob, watch: Watch): Promise<JobResults["solve"]> {
    const { solves } = this;
    const { memory } = job.budget;
    if (this.sharing === "unneeded" && solves.activeCount + solves.pendingCount > 0) this.sharing = "wanted";
    const result = await solves(async () => {
      const room = Math.max(1, Math.min(this.threads, Math.floor(memory / LEAST_SHARE)));
      if (this.sharing === "wanted") solves.concurrency = room;
      if (solves.concurrency === 1)
        return this.place({ ...job, budget: { ...job.budget, threads: this.threads } }, watch);
      const budget = { ...job.budget, memory: Math.floor(memory / solves.concurrency), isShared: true };
      const solved = await this.place({ ...job, budget }, watch);
      if (solved.report !== undefined) return solved;
      this.sharing = "failed";
      solves.concurrency = 1;
      return undefined;
    });
    return result ?? this.solve(job, watch);
  }

  /** Runs a job here while its kind's allowance lasts. One that proves long is broken off, and a worker begins it anew. */
  private async place<J extends Job>(job: J, watch: Watch): Promise<JobResult<J>> {
    const { workers, allowances, pause, now = () => 0 } = this.options;
    const { kind } = job;
    const allowance = workers === undefined ? Infinity : (allowances?.[kind] ?? 0);
    if (job.kind === "simulate" && job.block.games >= LONG.games) this.spent[kind] = Infinity;
    const hasTime = (): boolean => (this.spent[kind] ?? 0) < allowance;
    if (!workers || hasTime()) await pause?.();
    watch.signal?.throwIfAborted();
    if (workers && !hasTime()) return workers.run(job, watch);

    const start = now();
    const isLong = (): boolean => now() - start > LONG.part * allowance;
    let isBrokenOff = false;
    try {
      const result = runJob(this.game, job, (progress) => {
        isBrokenOff ||= isLong();
        if (isBrokenOff) throw outOfReach("The job is for a worker.");
        watch.onProgress?.(progress);
      });
      if (!isBrokenOff) return result;
    } catch (error) {
      if (!isBrokenOff) throw error;
    } finally {
      this.spent[kind] = isLong() ? Infinity : (this.spent[kind] ?? 0) + now() - start;
    }
    return this.place(job, watch);
  }
}
