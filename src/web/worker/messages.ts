// The calls between a worker and whoever started it. All that they pass is plain data.
import type { Trace } from "../../base/error.js";
import type { Choice } from "../../game/fight.js";
import type { Progress } from "../../game/report.js";
import type { Batch } from "../play/playback/batch.js";
import type { GameSource } from "../source/game-source.js";
import type { Problem } from "../source/problem.js";

export interface WorkerCalls {
  /** Comes first, and once. */
  load(source: GameSource): void;
  /** Gives `undefined` if it was stopped with nothing to hand in. */
  perform(task: string, input: unknown): Promise<Result<unknown> | undefined>;
  stop(): void;
}

export interface StarterCalls {
  progress(progress: Progress): void;
  /** Shows part of a game that is being played. Resolves when it may go on, with the answer if it asked for one. */
  show(batch: Batch): Promise<Choice | undefined>;
}

export type Result<Value> = Success<Value> | Failure;

export interface Success<Value> {
  value: Value;
  notices: Problem[];
  /** How long the task took, once the game had loaded. */
  milliseconds: number;
}

export interface Failure {
  problem: Problem;
  /** For a worker that hands the fault on. */
  trace?: Trace;
}
