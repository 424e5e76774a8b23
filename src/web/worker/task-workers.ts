import { type BirpcReturn, createBirpc } from "birpc";
import pLimit, { type LimitFunction } from "p-limit";
import type { Watch } from "../../evaluate/runner.js";
import type { GameSource } from "../source/game-source.js";
import type { Result, StarterCalls, WorkerCalls } from "./messages.js";
import { startWorker } from "./start-worker.js";
import type { TASKS } from "./tasks.js";

export type Listener = Watch & Partial<Pick<StarterCalls, "show">>;

export type TaskName = keyof typeof TASKS;
export type TaskInput<Name extends TaskName> = Parameters<(typeof TASKS)[Name]>[1];
export type TaskOutput<Name extends TaskName> = Awaited<ReturnType<(typeof TASKS)[Name]>>;

/** Web Workers that have loaded one game. Each is started when first needed, and does one task at a time. */
export class TaskWorkers {
  private readonly grace: number;
  private readonly inTurn: LimitFunction;
  private threads: Thread[] = [];

  /**
   * `grace` is how many milliseconds an aborted task has to finish, or to hand in what it has, before its worker is
   * ended. A worker that lives on is warm for the next task.
   */
  constructor(
    readonly source: GameSource,
    { threads = 1, grace = 0 } = {},
  ) {
    this.grace = grace;
    this.inTurn = pLimit(threads);
  }

  /** Waits for a free worker. Gives `undefined` if the signal cut the task off. */
  ask<Name extends TaskName>(
    task: Name,
    input: TaskInput<Name>,
    listener: Listener = {},
  ): Promise<Result<TaskOutput<Name>> | undefined> {
    return this.inTurn(async () => {
      if (listener.signal?.aborted) return undefined;
      return (await this.freeThread().perform(task, input, listener)) as Result<never> | undefined;
    });
  }

  /** Ends the workers, even in an endless loop. A later task starts another. */
  end(): void {
    for (const thread of this.threads) thread.end();
  }

  private freeThread(): Thread {
    this.threads = this.threads.filter(({ hasEnded }) => !hasEnded);
    if (this.threads.every(({ listener }) => listener)) this.threads.push(new Thread(this.source, this.grace));
    return this.threads.find(({ listener }) => !listener) as Thread;
  }
}

class Thread {
  /** That of the task under way. */
  listener: Listener | undefined;
  hasEnded = false;
  private readonly endWorker: () => void;
  private readonly calls: BirpcReturn<WorkerCalls, StarterCalls>;
  private fault: string | undefined;

  constructor(
    source: GameSource,
    private readonly grace: number,
  ) {
    const { port1: port, port2 } = new MessageChannel();
    this.endWorker = startWorker(port2, (fault) => {
      this.fault = fault;
      this.end();
    });
    this.calls = createBirpc<WorkerCalls, StarterCalls>(
      {
        progress: (progress) => this.listener?.onProgress?.(progress),
        show: async (batch) => this.listener?.show?.(batch),
      },
      {
        post: (message) => port.postMessage(message),
        on: (hear) => (port.onmessage = ({ data }) => hear(data)),
        off: () => port.close(),
        eventNames: ["load", "stop"],
        timeout: -1,
      },
    );
    this.calls.load(source);
  }

  async perform(task: string, input: unknown, listener: Listener): Promise<Result<unknown> | undefined> {
    let deadline: ReturnType<typeof setTimeout> | undefined;
    const stop = (): void => {
      if (!this.hasEnded) this.calls.stop();
      deadline = setTimeout(() => this.end(), this.grace);
    };
    this.listener = listener;
    listener.signal?.addEventListener("abort", stop);
    try {
      return await this.calls.perform(task, input);
    } catch (error) {
      if (!this.hasEnded) return { problem: { kind: "bug", message: String(error) } };
      return this.fault === undefined ? undefined : { problem: { kind: "input", message: this.fault } };
    } finally {
      clearTimeout(deadline);
      listener.signal?.removeEventListener("abort", stop);
      this.listener = undefined;
    }
  }

  end(): void {
    this.hasEnded = true;
    this.endWorker();
    this.calls.$close();
  }
}
