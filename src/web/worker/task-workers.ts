import { GameWorkers } from "./game-workers.js";
import type { TASKS } from "./tasks.js";

export type TaskName = keyof typeof TASKS;
export type TaskInput<Name extends TaskName> = Parameters<(typeof TASKS)[Name]>[1];
export type TaskOutput<Name extends TaskName> = Awaited<ReturnType<(typeof TASKS)[Name]>>;

/** Workers as the page uses them, with every task on offer. */
export class TaskWorkers extends GameWorkers<typeof TASKS> {}
