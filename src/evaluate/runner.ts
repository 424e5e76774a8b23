import type { Game } from "../game/define-game.js";
import type { Progress } from "../game/report.js";
import type { Job, JobResult } from "./job.js";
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

/** For when nothing says how much memory there is. The classic zombie game fits in it. */
const DEFAULT_MEMORY = 2 * 2 ** 30;

/** Runs each job in this thread. A signal is heeded only between jobs. */
export function inProcessRunner(game: Game, memory = DEFAULT_MEMORY): Runner {
  return {
    threads: 1,
    memory,
    async run(job, { onProgress, signal } = {}) {
      signal?.throwIfAborted();
      return runJob(game, job, onProgress);
    },
  };
}
