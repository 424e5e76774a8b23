// The thread behind a GameWorker.

import { FairfightError, type Notice } from "../../base/error.js";
import type { Game } from "../../game/define-game.js";
import type { Progress } from "../../game/report.js";
import type { Problem } from "../source/problem.js";
import { loadGame, locate, toProblem } from "./load-game.js";
import type { Order, Reply, TaskName } from "./messages.js";
import { TASKS } from "./tasks.js";
import { WorkerRunner } from "./worker-runner.js";

const MILLISECONDS_BETWEEN_PROGRESS = 100;

let loading: Promise<Game>;
let runner: WorkerRunner;
let current = new AbortController();

addEventListener("message", ({ data: order }: MessageEvent<Order>) => {
  if ("source" in order) {
    loading = loadGame(order.source);
    runner = new WorkerRunner(order.source, () => new Worker(location.href, { type: "module" }));
  } else if ("stop" in order) current.abort();
  else perform(order.task, order.input);
});

async function perform(task: TaskName, input: unknown): Promise<void> {
  current = new AbortController();
  const { signal } = current;
  const notices: Problem[] = [];
  let quietUntil = performance.now() + MILLISECONDS_BETWEEN_PROGRESS;
  const onNotice = ({ message, trace }: Notice): void => void notices.push({ message, place: locate(trace) });
  const onProgress = (progress: Progress): void => {
    if (performance.now() < quietUntil) return;
    quietUntil = performance.now() + MILLISECONDS_BETWEEN_PROGRESS;
    reply({ progress });
  };
  try {
    const context = { game: await loading, runner, watch: { signal, onProgress, onNotice } };
    const start = performance.now();
    const value = await TASKS[task](context, input as never);
    reply({ value, notices, milliseconds: performance.now() - start });
  } catch (thrown) {
    if (signal.aborted && thrown === signal.reason) reply({ stopped: true });
    else reply({ problem: toProblem(thrown), trace: thrown instanceof FairfightError ? thrown.trace : undefined });
  }
}

function reply(message: Reply): void {
  postMessage(message);
}
