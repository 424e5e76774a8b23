import type { OddsOptions } from "../../evaluate/odds.js";
import { strategiesIn } from "../../game/players.js";
import type { Progress, Report } from "../../game/report.js";
import { isSame } from "../answers/asked.js";
import { LatestWork } from "../answers/latest-work.js";
import { redraw } from "../kept/kept.js";
import type { GameSource } from "../source/game-source.js";
import type { Result, Success } from "../worker/messages.js";

export interface OddsQuestion {
  source: GameSource;
  options: OddsOptions;
}

export interface OddsAnswer {
  question: OddsQuestion;
  result: Result<Report>;
  /** A `detailed` answer is a `full` one with even the distributions that are slow to find. */
  stage: "estimate" | "full" | "detailed";
}

/** An answer this quick needs no simulation before it. All in milliseconds. */
const QUICK = 60;
/** A slow answer isn't begun until the slider has rested this long. */
const REST = 200;
/** Stale work that finishes within this still moves the figure, and leaves its worker warm. */
const GRACE = 300;

/** Answers a question that keeps changing: a quick simulation on one worker, and the best within reach on another. */
export class OddsFinder extends LatestWork<OddsQuestion> {
  /** It may be for an earlier question. */
  newest: OddsAnswer | undefined;
  lastFull: Result<Report> | undefined;
  /** The person has stopped the work, and has asked nothing since. */
  isStopped = false;
  /** Questions are numbered as they come, so that no answer replaces one to a later question. */
  private asked = 0;
  private answered = 0;

  constructor() {
    super({ size: 2, grace: GRACE });
  }

  answerTo({ source, options }: OddsQuestion): OddsAnswer | undefined {
    const { newest } = this;
    return newest && isSame(newest.question.options, options) && isSame(newest.question.source, source)
      ? newest
      : undefined;
  }

  async find(question: OddsQuestion): Promise<void> {
    const number = ++this.asked;
    const isAnswered = (): boolean => (this.answerTo(question)?.stage ?? "estimate") !== "estimate";
    if (this.answerTo(question)) this.answered = number;
    if (isAnswered()) return;

    const { lastFull } = this;
    const isQuick = lastFull !== undefined && !("value" in lastFull && lastFull.milliseconds > QUICK);
    const isFirst = this.workers.length === 0;
    const listener = this.begin(question);
    const [quick, full] = this.workers;
    const accept = (result: Result<Report> | undefined, stage: OddsAnswer["stage"]): void => {
      if (result === undefined || number < this.answered || isAnswered()) return;
      if (stage === "estimate" && isRougher(result, this.answerTo(question)?.result)) return;
      this.answered = number;
      if (stage === "full") this.lastFull = result;
      this.show({ question, result, stage });
    };

    pause(isQuick ? QUICK : 0).then(async () => {
      for (const task of ["estimate", "refine"] as const) {
        const result = isAnswered() ? undefined : await quick.ask(task, question.options, { signal: listener.signal });
        // A fight that can go on for ever can't be simulated, but may well be solved.
        if (result === undefined || ("problem" in result && result.problem.kind === "no-answer")) return;
        accept(result, "estimate");
      }
    });
    await pause(isQuick || isFirst ? 0 : REST);
    const onProgress = (progress: Progress): void => {
      listener.onProgress(progress);
      if (progress.soFar) accept({ value: progress.soFar, notices: [], milliseconds: 0 }, "estimate");
    };
    accept(await full.ask("odds", { ...question.options, show: "*" }, { signal: listener.signal, onProgress }), "full");
  }

  async findDetail(question: OddsQuestion, full: Success<Report>): Promise<void> {
    const listener = this.begin(question);
    const show = Object.keys(full.value.measures);
    const found = await this.workers[1].ask("odds", { ...question.options, show }, listener);
    if (found === undefined || listener.signal.aborted) return;
    const result = "value" in found ? found : { ...full, notices: [...full.notices, found.problem] };
    this.show({ question, result, stage: "detailed" });
  }

  private show(answer: OddsAnswer): void {
    this.newest = answer;
    if (answer.stage !== "estimate" && this.work?.question === answer.question) this.cancel();
    redraw();
  }
}

/** Both workers may be simulating. Whether one's estimate has fewer games of the same play than another. */
function isRougher(one: Result<Report>, other: Result<Report> | undefined): boolean {
  if (!("value" in one && other && "value" in other)) return false;
  const [mine, theirs] = [one.value, other.value];
  return isSame(strategiesIn(mine), strategiesIn(theirs)) && (mine.games ?? 0) < (theirs.games ?? 0);
}

function pause(milliseconds: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}
