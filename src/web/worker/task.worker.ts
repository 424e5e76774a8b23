// The thread behind each of the TaskWorkers.
import { createBirpc } from "birpc";
import { FairfightError, type Notice } from "../../base/error.js";
import type { Game } from "../../game/define-game.js";
import type { Progress } from "../../game/report.js";
import type { GameSource } from "../source/game-source.js";
import type { Problem } from "../source/problem.js";
import { JobWorkers } from "./job-workers.js";
import { loadGame, locate, toProblem } from "./load-game.js";
import type { Result, StarterCalls, WorkerCalls } from "./messages.js";
import { TASKS } from "./tasks.js";

const MILLISECONDS_BETWEEN_PROGRESS = 100;
/** Workers that have toiled longer than this hold much memory, and starting them again costs little beside it. */
const MOST_MILLISECONDS_TO_KEEP_WORKERS = 2000;

let loaded: { source: GameSource; game: Promise<Game>; runner: JobWorkers };
let port: MessagePort;
let current = new AbortController();

const starter = createBirpc<StarterCalls, WorkerCalls>(
  {
    load(source) {
      loaded = { source, game: loadGame(source), runner: new JobWorkers(source) };
    },
    perform,
    stop: () => current.abort(),
  },
  {
    post: (message) => port.postMessage(message),
    on(hear) {
      addEventListener("message", ({ ports }) => {
        [port] = ports;
        port.onmessage = ({ data }) => hear(data);
      });
    },
    eventNames: ["progress"],
    timeout: -1,
  },
);

async function perform(task: string, input: unknown): Promise<Result<unknown> | undefined> {
  current = new AbortController();
  const { signal } = current;
  const notices: Problem[] = [];
  let quietUntil = performance.now() + MILLISECONDS_BETWEEN_PROGRESS;
  const onNotice = ({ message, trace }: Notice): void => void notices.push({ message, place: locate(trace) });
  const onProgress = (progress: Progress): void => {
    if (performance.now() < quietUntil) return;
    quietUntil = performance.now() + MILLISECONDS_BETWEEN_PROGRESS;
    starter.progress(progress);
  };
  let start = performance.now();
  try {
    const context = { ...loaded, game: await loaded.game, show: starter.show, watch: { signal, onProgress, onNotice } };
    start = performance.now();
    const value = await TASKS[task as keyof typeof TASKS](context, input as never);
    return { value, notices, milliseconds: performance.now() - start };
  } catch (thrown) {
    if (signal.aborted && thrown === signal.reason) return undefined;
    return { problem: toProblem(thrown), trace: thrown instanceof FairfightError ? thrown.trace : undefined };
  } finally {
    if (performance.now() - start > MOST_MILLISECONDS_TO_KEEP_WORKERS) loaded.runner.end();
  }
}
