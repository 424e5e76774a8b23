import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import type { OddsOptions } from "../../evaluate/odds.js";
import type { Progress, Report } from "../../game/report.js";
import { isSame } from "../answers/asked.js";
import { redraw, useKept } from "../kept/kept.js";
import { useWait } from "../shell/use-wait.js";
import type { GameSource } from "../source/game-source.js";
import type { Problem } from "../source/problem.js";
import type { Result } from "../worker/messages.js";
import { TaskWorkers } from "../worker/task-workers.js";

/** The odds of a question that keeps changing: a quick simulation first, and then the best answer within reach. */
export interface LiveOdds {
  /** The newest there is. It stands for a moment after the question has changed, so that the page doesn't jump. */
  report?: Report;
  notices: Problem[];
  problem?: Problem;
  /** The report or the problem is for the question as it now stands. */
  isCurrent: boolean;
  status: "working" | "stopped" | "done";
  progress?: Progress;
  /** The last full answer was quick enough to get many times over. Only when `done` is that of the present rules. */
  wasSmall: boolean;
  /** Works out each measure's whole distribution. Given while there is a full answer without them. */
  addDetail?(): void;
  stop(): void;
  resume(): void;
}

/** An answer this quick needs no simulation before it. All in milliseconds. */
const QUICK = 60;
/** A slow answer isn't begun until the slider has rested this long. */
const REST = 200;
/** Stale work that finishes within this still moves the figure, and leaves its worker warm. */
const GRACE = 300;
/** How long an answer to an earlier question stays on show. */
const SHELF_LIFE = 1500;

/** One seed for every position of a slider makes the simulated figure move smoothly. */
export const USUAL_SEED = 1;
/** A game is small by either. The first answer's time includes warming up, which says nothing of the game. */
const SMALL = { states: 5000, milliseconds: 300 };

interface Question {
  source?: GameSource;
  options: OddsOptions;
  /** Later questions have higher numbers. */
  number: number;
}

interface Answer {
  question: Question;
  result: Result<Report>;
  stage: number;
}

/** How good an answer is. One for the same question never gives way to a lesser. */
const [ESTIMATE, FULL, DETAILED] = [0, 1, 2];

let questions = 0;

/** With no source, nothing is asked. */
export function useOdds(source: GameSource | undefined, given: OddsOptions): LiveOdds {
  const [answers] = useKept<{ newest?: Answer; lastFull?: Result<Report> }>("odds", () => ({}));
  const [progress, setProgress] = useState<Progress>();
  const [stopped, setStopped] = useState<Question>();
  const [detailed, setDetailed] = useState<Question>();
  const hasAsked = useRef(false);

  const options = { ...given, seed: given.seed ?? USUAL_SEED };
  const question = useMemo(() => ({ source, options, number: ++questions }), [source, JSON.stringify(options)]);
  const { newest, lastFull } = answers;
  if (newest && isSame(newest.question.options, options) && isSame(newest.question.source, source)) {
    newest.question = question;
  }
  const isCurrent = newest?.question === question;
  const stage = isCurrent ? newest.stage : ESTIMATE;
  const full = isCurrent && stage === FULL && "value" in newest.result ? newest.result : undefined;
  const wantsDetail = full !== undefined && detailed === question;
  const isDone = source === undefined || (stage >= FULL && !wantsDetail);
  const isStopped = stopped === question;

  const workers = useMemo(() => source && [1, 2].map(() => new TaskWorkers(source, { grace: GRACE })), [source]);
  useEffect(() => () => workers?.map((each) => each.end()), [workers]);

  useEffect(() => {
    if (workers === undefined || isStopped || stage >= FULL) return;
    const [quickWorker, fullWorker] = workers;
    const stale = new AbortController();
    const { signal } = stale;

    const isOvertaken = ({ newest } = answers): boolean =>
      newest !== undefined &&
      (newest.question === question ? newest.stage >= FULL : newest.question.number > question.number);
    const show = (result: Result<Report>, stage: number): void => {
      if (isOvertaken()) return;
      answers.newest = { question, result, stage };
      if (stage === FULL) answers.lastFull = result;
      redraw();
    };
    const estimate = async (): Promise<void> => {
      for (const task of ["estimate", "refine"] as const) {
        const result = isOvertaken() ? undefined : await quickWorker.ask(task, options, { signal });
        // A fight that can go on for ever can't be simulated, but may well be solved.
        if (result === undefined || ("problem" in result && result.problem.kind === "no-answer")) return;
        show(result, ESTIMATE);
      }
    };
    const answer = async (): Promise<void> => {
      const onProgress = (done: Progress): void => setProgress(signal.aborted ? undefined : done);
      const result = await fullWorker.ask("odds", options, { signal, onProgress });
      if (result !== undefined) show(result, FULL);
    };

    const isQuick = lastFull !== undefined && !("value" in lastFull && lastFull.milliseconds > QUICK);
    const timers = [
      setTimeout(estimate, isQuick ? QUICK : 0),
      setTimeout(answer, isQuick || !hasAsked.current ? 0 : REST),
    ];
    hasAsked.current = true;
    return () => {
      stale.abort();
      for (const timer of timers) clearTimeout(timer);
      setProgress(undefined);
    };
  }, [question, isStopped]);

  useEffect(() => {
    if (workers === undefined || isStopped || !wantsDetail) return;
    const stale = new AbortController();
    const show = Object.keys(full.value.measures);
    workers[1].ask("odds", { ...options, show }, { signal: stale.signal }).then((result) => {
      if (result === undefined || stale.signal.aborted) return;
      const isWhole = "value" in result;
      answers.newest = {
        question,
        stage: DETAILED,
        result: isWhole ? result : { ...full, notices: [...full.notices, result.problem] },
      };
      redraw();
    });
    return () => stale.abort();
  }, [question, isStopped, wantsDetail]);

  const hasExpired = useWait(!isCurrent && newest, SHELF_LIFE) || (!isCurrent && (isStopped || isDone));
  const result = hasExpired ? undefined : newest?.result;
  return {
    ...(result && "value" in result
      ? { report: result.value, notices: result.notices }
      : { problem: result?.problem, notices: [] }),
    isCurrent,
    status: isDone ? "done" : isStopped ? "stopped" : "working",
    progress,
    wasSmall: lastFull !== undefined && isSmall(lastFull),
    addDetail: full && !wantsDetail ? () => setDetailed(question) : undefined,
    stop: () => setStopped(question),
    resume: () => setStopped(undefined),
  };
}

function isSmall(result: Result<Report>): boolean {
  if (!("value" in result)) return false;
  return result.milliseconds < SMALL.milliseconds || (result.value.states ?? Number.POSITIVE_INFINITY) < SMALL.states;
}
