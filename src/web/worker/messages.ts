// What a GameWorker and its thread say to each other.
import type { Trace } from "../../base/error.js";
import type { Progress } from "../../game/report.js";
import type { GameSource } from "../source/game-source.js";
import type { Problem } from "../source/problem.js";
import type { TASKS } from "./tasks.js";

export type TaskName = keyof typeof TASKS;
export type TaskInput<Name extends TaskName> = Parameters<(typeof TASKS)[Name]>[1];
export type TaskOutput<Name extends TaskName> = Awaited<ReturnType<(typeof TASKS)[Name]>>;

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

/** The source comes first, and once. */
export type Order = { source: GameSource } | { task: TaskName; input: unknown } | { stop: true };

export type Reply = { progress: Progress } | { stopped: true } | Result<unknown>;
