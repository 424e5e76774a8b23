// What each of the worker pool's threads runs.
import { writeSync } from "node:fs";
import type { MessagePort } from "node:worker_threads";
import { type ErrorKind, FairfightError, type Trace } from "../base/error.js";
import type { Job, JobResult } from "../evaluate/job.js";
import { runJob } from "../evaluate/run-job.js";
import type { Game } from "../game/define-game.js";
import { redirectOutput } from "./game-console.js";
import { type GameModule, importGame } from "./game-module.js";

export interface Task {
  job: Job;
  /** Hears the job's progress. */
  port?: MessagePort;
}

/** A FairfightError crosses as data, since cloning would drop its class and its fields. */
export interface Reply {
  result?: JobResult<Job>;
  fault?: { message: string; kind: ErrorKind; trace: Trace };
}

// A worker's own stderr waits for its event loop, which a job blocks.
redirectOutput((text) => writeSync(2, text));

let game: Game | undefined;

export default async function work({ job, port }: Task): Promise<Reply> {
  try {
    game ??= (await importGame(process.__tinypool_state__.workerData as GameModule)) as Game;
    return { result: runJob(game, job, port && ((progress) => port.postMessage(progress))) };
  } catch (error) {
    if (!(error instanceof FairfightError)) throw error;
    return { fault: { message: error.message, kind: error.kind, trace: error.trace } };
  }
}
