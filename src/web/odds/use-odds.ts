import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import type { OddsOptions } from "../../evaluate/odds.js";
import { BEST } from "../../game/players.js";
import { STEPS } from "../../game/referee.js";
import type { Progress, Report } from "../../game/report.js";
import { useWait } from "../shell/use-wait.js";
import type { GameSource } from "../source/game-source.js";
import type { Problem } from "../source/problem.js";
import { GameWorker } from "../worker/game-worker.js";
import type { Result, Success } from "../worker/messages.js";
import { startWorker } from "../worker/start-worker.js";

/** The odds of a question that keeps changing: a quick simulation first, and then the best answer within reach. */
export interface LiveOdds {
  /** The newest there is. It stands for a moment after the question has changed, so that the page doesn't jump. */
  report?: Report;
  /** A simulation, for the distributions of tallies, of which the exact engine gives only the means. */
  sample?: Report;
  notices: Problem[];
  problem?: Problem;
  /** The report or the problem is for the question as it now stands. */
  isCurrent: boolean;
  status: "working" | "stopped" | "done";
  progress?: Progress;
  /** By its last full answer, the game is small enough to answer many times over without being asked. */
  isSmall: boolean;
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

const MOST_SAMPLE_GAMES = 20_000;
const MOST_SAMPLE_STEPS = 2_000_000;

interface Shown extends Pick<LiveOdds, "report" | "notices" | "problem"> {
  question: number;
  isFull: boolean;
}

/** With no source, nothing is asked. */
export function useOdds(source: GameSource | undefined, options: OddsOptions): LiveOdds {
  const [shown, setShown] = useState<Shown>({ question: 0, isFull: false, notices: [] });
  const [sample, setSample] = useState<Report>();
  const [progress, setProgress] = useState<Progress>();
  const [stopped, setStopped] = useState(0);
  const last = useRef<Success<Report> | undefined>(undefined);
  const questions = useRef(0);
  const question = useMemo(() => ++questions.current, [source, JSON.stringify(options)]);
  const isStopped = stopped === question;

  const workers = useMemo(() => source && [1, 2].map(() => new GameWorker(source, startWorker, GRACE)), [source]);
  useEffect(() => () => workers?.map((worker) => worker.end()), [workers]);

  useEffect(() => {
    if (workers === undefined || isStopped) return;
    const [quickWorker, fullWorker] = workers;
    const asked = { ...options, seed: options.seed ?? USUAL_SEED };
    const stale = new AbortController();
    const { signal } = stale;
    let isAnswered = false;
    const show = (result: Result<Report>, isFull: boolean): void =>
      setShown((old) => {
        if (question < old.question || (question === old.question && old.isFull)) return old;
        if ("value" in result) return { question, isFull, report: result.value, notices: result.notices };
        return { question, isFull, notices: [], problem: result.problem };
      });

    const estimate = async (): Promise<void> => {
      for (const task of ["estimate", "refine"] as const) {
        const result = isAnswered ? undefined : await quickWorker.ask(task, asked, { signal });
        // A fight that can go on for ever can't be simulated, but may well be solved.
        if (result === undefined || ("problem" in result && result.problem.kind === "no-answer")) return;
        show(result, false);
      }
    };
    const answer = async (): Promise<void> => {
      const onProgress = (done: Progress): void => setProgress(signal.aborted ? undefined : done);
      const result = await fullWorker.ask("odds", asked, { signal, onProgress });
      if (result === undefined) return;
      if ("value" in result) last.current = result;
      isAnswered = true;
      show(result, true);
      const games = "value" in result ? gamesToSample(result) : 0;
      const sampled = games > 0 ? await fullWorker.ask("simulate", { ...asked, games }, { signal }) : undefined;
      if (!signal.aborted) setSample(sampled && "value" in sampled ? sampled.value : undefined);
    };

    const took = last.current?.milliseconds;
    const isSlow = took === undefined ? shown.report !== undefined : took > QUICK;
    const timers = [
      setTimeout(estimate, took === undefined || isSlow ? 0 : QUICK),
      setTimeout(answer, isSlow ? REST : 0),
    ];
    return () => {
      stale.abort();
      for (const timer of timers) clearTimeout(timer);
      setProgress(undefined);
    };
  }, [question, isStopped]);

  const isCurrent = shown.question === question;
  const isDone = source === undefined || (isCurrent && shown.isFull);
  const hasExpired = useWait(!isCurrent && shown, SHELF_LIFE) || (!isCurrent && isStopped);
  return {
    ...(hasExpired ? { notices: [] } : shown),
    sample,
    isCurrent,
    status: isDone ? "done" : isStopped ? "stopped" : "working",
    progress,
    isSmall: last.current !== undefined && isSmall(last.current),
    stop: () => setStopped(question),
    resume: () => setStopped(0),
  };
}

function isSmall({ value: { states }, milliseconds }: Success<Report>): boolean {
  return milliseconds < SMALL.milliseconds || (states !== undefined && states < SMALL.states);
}

function gamesToSample(answer: Success<Report>): number {
  const { method, strategy, rival, measures } = answer.value;
  const steps = measures[STEPS].mean;
  // A simulation must solve `best` all over again.
  const isCostly = (strategy === BEST || rival === BEST) && !isSmall(answer);
  if (method === "simulation" || steps === null || isCostly) return 0;
  return Math.min(MOST_SAMPLE_GAMES, Math.floor(MOST_SAMPLE_STEPS / steps));
}
