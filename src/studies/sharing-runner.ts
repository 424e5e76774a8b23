import pLimit, { type LimitFunction } from "p-limit";
import type { Job, JobResult, JobResults } from "../evaluate/job.js";
import type { Runner, Watch } from "../evaluate/runner.js";

/** With less than this each, so many solves would have to run again that it is quicker to run fewer at once. */
const LEAST_SHARE = 512 * 2 ** 20;

/**
 * Lets the solves of many points run side by side in one memory budget. Once one has failed in its share, it and the
 * rest run alone, so company never costs a point the answer that `odds` gives.
 */
export class SharingRunner implements Runner {
  readonly threads: number;
  private readonly queue: LimitFunction;

  constructor(
    private readonly runner: Runner,
    readonly memory: number,
  ) {
    this.threads = runner.threads;
    this.queue = pLimit(Math.max(1, Math.min(runner.threads, Math.floor(memory / LEAST_SHARE))));
  }

  async run<J extends Job>(job: J, watch?: Watch): Promise<JobResult<J>> {
    if (job.kind !== "solve" || job.budget.quickWork !== undefined) return this.runner.run(job, watch);
    const result = await this.queue(async () => {
      const shares = this.queue.concurrency;
      const solved = await this.runner.run(
        { ...job, budget: { ...job.budget, memory: Math.floor(this.memory / shares) } },
        watch,
      );
      if (shares === 1 || (solved as JobResults["solve"]).report !== undefined) return solved;
      this.queue.concurrency = 1;
      return undefined;
    });
    return (result as JobResult<J> | undefined) ?? this.run(job, watch);
  }
}
