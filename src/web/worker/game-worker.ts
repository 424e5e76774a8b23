import type { Watch } from "../../evaluate/runner.js";
import type { GameSource } from "../source/game-source.js";
import type { Order, Reply, Result, TaskInput, TaskName, TaskOutput } from "./messages.js";

const LOST = "The worker that runs the game didn't start. Check that the app is still being served, and reload.";

/** A Web Worker that has loaded one game and does one task at a time. */
export class GameWorker {
  private worker?: Worker;
  private turn: Promise<unknown> = Promise.resolve();
  private abandon?: () => void;

  /**
   * `grace` is how many milliseconds an aborted task has to finish, or to hand in what it has, before its worker is
   * ended. A worker that lives on is warm for the next task.
   */
  constructor(
    private readonly source: GameSource,
    private readonly start: () => Worker,
    private readonly grace = 0,
  ) {}

  /** Waits for the earlier tasks. Gives `undefined` if the signal cut this one off. */
  ask<Name extends TaskName>(
    task: Name,
    input: TaskInput<Name>,
    watch: Watch = {},
  ): Promise<Result<TaskOutput<Name>> | undefined> {
    const result = this.turn.then(() => (watch.signal?.aborted ? undefined : this.send({ task, input }, watch)));
    this.turn = result;
    return result as Promise<Result<TaskOutput<Name>> | undefined>;
  }

  /** Ends the worker, even in an endless loop. A later task starts another. */
  end(): void {
    this.worker?.terminate();
    this.worker = undefined;
    this.abandon?.();
  }

  private send(order: Order, { onProgress, signal }: Watch): Promise<Result<unknown> | undefined> {
    const worker = this.open();
    return new Promise((resolve) => {
      let deadline: ReturnType<typeof setTimeout> | undefined;
      const stop = (): void => {
        worker.postMessage({ stop: true } satisfies Order);
        deadline = setTimeout(() => this.end(), this.grace);
      };
      const settle = (result?: Result<unknown>): void => {
        clearTimeout(deadline);
        signal?.removeEventListener("abort", stop);
        resolve(result);
      };
      signal?.addEventListener("abort", stop);
      this.abandon = settle;
      worker.onmessage = ({ data }: MessageEvent<Reply>) => {
        if ("progress" in data) onProgress?.(data.progress);
        else settle("stopped" in data ? undefined : data);
      };
      worker.onerror = (event) => {
        event.preventDefault();
        settle({ problem: { kind: "input", message: event.message ?? LOST } });
        this.end();
      };
      worker.postMessage(order);
    });
  }

  private open(): Worker {
    if (this.worker === undefined) {
      this.worker = this.start();
      this.worker.postMessage({ source: this.source } satisfies Order);
    }
    return this.worker;
  }
}
