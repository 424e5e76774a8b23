import { setMaxListeners } from "node:events";
import { availableParallelism } from "node:os";
import { MessageChannel } from "node:worker_threads";
import type { Tinypool } from "tinypool";
import { FairfightError } from "../base/error.js";
import type { Job, JobResult } from "../evaluate/job.js";
import type { Runner, Watch } from "../evaluate/runner.js";
import type { GameModule } from "./game-module.js";
import { memoryBudget, roomForWorkers } from "./memory.js";
import type { Reply, Task } from "./worker.js";

/** Carries jobs to worker threads that have each loaded one game. One starts when a job needs it, and stays warm. */
export class Workers implements Runner {
  /** Fewer than were asked for, or none, if they don't fit in memory. */
  readonly threads: number;
  readonly memory = memoryBudget();
  private pool?: Promise<Tinypool>;
  private isClosed = false;

  constructor(
    private readonly module: GameModule,
    threads = availableParallelism(),
  ) {
    this.threads = Math.min(threads, roomForWorkers());
  }

  async run<J extends Job>(job: J, { onProgress, signal }: Watch = {}): Promise<JobResult<J>> {
    if (this.isClosed) throw new Error("The workers are closed.");
    this.pool ??= this.openPool();
    // Every waiting job listens to it, and Node would take more than ten for a leak.
    if (signal) setMaxListeners(0, signal);
    const channel = onProgress && new MessageChannel();
    if (onProgress) channel?.port1.on("message", onProgress);
    const task: Task = { job, port: channel?.port2 };
    // Tinypool's types take the list's type from an overload of postMessage that Node's types no longer end with.
    const transferList = (channel ? [channel.port2] : []) as never;
    try {
      const { result, fault }: Reply = await (await this.pool).run(task, { transferList, signal });
      if (fault !== undefined) throw new FairfightError(fault.message, fault);
      return result as JobResult<J>;
    } catch (error) {
      throw signal?.aborted ? signal.reason : error;
    } finally {
      channel?.port1.close();
    }
  }

  /** Stops the workers, and whatever they are doing. */
  async close(): Promise<void> {
    this.isClosed = true;
    await (await this.pool)?.destroy();
  }

  private async openPool(): Promise<Tinypool> {
    return new (await import("tinypool")).Tinypool({
      filename: new URL("worker.js", import.meta.resolve("fairfight")).href,
      workerData: this.module,
      minThreads: 0,
      maxThreads: this.threads,
      idleTimeout: 2 ** 31 - 1,
    });
  }
}
