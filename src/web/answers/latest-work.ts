import type { Progress } from "../../game/report.js";
import { redraw } from "../kept/kept.js";
import type { GameSource } from "../source/game-source.js";
import { TaskWorkers } from "../worker/task-workers.js";
import { isSame } from "./asked.js";

/** The work on one question. It is also what the workers are given, to hear of a stop and to tell of progress. */
export interface Work<Question> {
  readonly question: Question;
  readonly signal: AbortSignal;
  progress?: Progress;
  onProgress(progress: Progress): void;
}

/** Workers for a question that keeps changing. Each new question stops the last, and finds them warm. */
export class LatestWork<Question extends { source: GameSource }> {
  work: Work<Question> | undefined;
  protected workers: TaskWorkers[] = [];
  private controller = new AbortController();

  /** `grace` is how many milliseconds stopped work has to hand in what it has found. */
  constructor(private readonly pool: { size: number; grace: number }) {}

  /** Ends the work, which may still hand in what it has found. */
  stop(): void {
    this.controller.abort();
  }

  /** Ends the work as if it had never begun. */
  cancel(): void {
    this.stop();
    this.work = undefined;
  }

  /** Frees the workers and their memory. The answers stay. */
  end(): void {
    this.cancel();
    for (const each of this.workers.splice(0)) each.end();
  }

  protected begin(question: Question): Work<Question> {
    const { size, grace } = this.pool;
    if (isSame(this.workers[0]?.source, question.source)) this.stop();
    else this.end();
    while (this.workers.length < size) this.workers.push(new TaskWorkers(question.source, { grace }));
    this.controller = new AbortController();
    const onProgress = (progress: Progress): void => {
      work.progress = progress;
      redraw();
    };
    const work: Work<Question> = { question, signal: this.controller.signal, onProgress };
    this.work = work;
    redraw();
    return work;
  }
}
