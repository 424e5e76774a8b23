import { MessageChannel } from "node:worker_threads";
import { Tinypool } from "tinypool";
import { FairfightError } from "../base/error.js";
import type { Job, JobResult } from "../evaluate/job.js";
import type { Watch } from "../evaluate/runner.js";
import type { GameModule } from "./game-module.js";
import type { Reply, Task } from "./worker.js";

/** Worker threads that have each loaded one game. */
export class WorkerPool {
  private readonly pool: Tinypool;

  constructor(module: GameModule, threads: number) {
    this.pool = new Tinypool({
      filename: new URL("worker.js", import.meta.resolve("fairfight")).href,
      workerData: module,
      // A thread starts when a job needs it, and stays warm from then on.
      minThreads: 0,
      maxThreads: threads,
      idleTimeout: 2 ** 31 - 1,
    });
  }

  async run<J extends Job>(job: J, { onProgress, signal }: Watch): Promise<JobResult<J>> {
    const channel = onProgress && new MessageChannel();
    if (onProgress) channel?.port1.on("message", onProgress);
    const task: Task = { job, port: channel?.port2 };
    // Tinypool's types take the list's type from an overload of postMessage that Node's types no longer end with.
    const transferList = (channel ? [channel.port2] : []) as never;
    try {
      const { result, fault }: Reply = await this.pool.run(task, { transferList, signal });
      if (fault !== undefined) throw new FairfightError(fault.message, fault);
      return result as JobResult<J>;
    } catch (error) {
      throw signal?.aborted ? signal.reason : error;
    } finally {
      channel?.port1.close();
    }
  }

  close(): Promise<void> {
    return this.pool.destroy();
  }
}
