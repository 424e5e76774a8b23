import { FairfightError } from "../../base/error.js";
import type { Job, JobResult } from "../../evaluate/job.js";
import type { Runner, Watch } from "../../evaluate/runner.js";
import type { GameSource } from "../source/game-source.js";
import { TaskWorkers } from "./task-workers.js";

const MOST_THREADS = 8;
/** Milliseconds in which an aborted job may still finish: about what a new worker would cost. */
const GRACE = 100;
const MOST_GIGABYTES = 2;
/** For browsers that don't tell. */
const USUAL_DEVICE_GIGABYTES = 4;

/** A quarter of the device's memory, as a tab that takes too much is closed without a word. */
export function memoryBudget(): number {
  const { deviceMemory = USUAL_DEVICE_GIGABYTES } = navigator as { deviceMemory?: number };
  return Math.min(MOST_GIGABYTES, deviceMemory / 4) * 2 ** 30;
}

/** Carries a game's jobs to Web Workers, each started when first needed. An aborted job's worker is ended. */
export class JobWorkers implements Runner {
  readonly threads = Math.min(MOST_THREADS, navigator.hardwareConcurrency);
  readonly memory = memoryBudget();
  private readonly workers: TaskWorkers;

  constructor(source: GameSource) {
    this.workers = new TaskWorkers(source, { threads: this.threads, grace: GRACE });
  }

  async run<J extends Job>(job: J, watch: Watch = {}): Promise<JobResult<J>> {
    const result = await this.workers.ask("job", job, watch);
    if (result === undefined) throw watch.signal?.reason;
    if ("value" in result) return result.value as JobResult<J>;
    const { kind, message } = result.problem;
    throw kind === "bug" ? new Error(message) : new FairfightError(message, { kind, trace: result.trace });
  }

  end(): void {
    this.workers.end();
  }
}
