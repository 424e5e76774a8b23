import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { OddsOptions } from "../../evaluate/odds.js";
import type { Progress, Report } from "../../game/report.js";
import { redraw, useKept } from "../kept/kept.js";
import { useWait } from "../shell/use-wait.js";
import type { GameSource } from "../source/game-source.js";
import type { Problem } from "../source/problem.js";
import type { Result } from "../worker/messages.js";
import { OddsFinder } from "./odds-finder.js";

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
  /** Works out the distributions that a full answer left out. */
  addDetail?(): void;
  stop(): void;
  resume(): void;
}

/** How long an answer to an earlier question stays on show, in milliseconds. */
const SHELF_LIFE = 1500;

/** One seed for every position of a slider makes the simulated figure move smoothly. */
export const USUAL_SEED = 1;
/** A game is small by either. The first answer's time includes warming up, which says nothing of the game. */
const SMALL = { states: 5000, milliseconds: 300 };

/** With no source, nothing is asked. */
export function useOdds(source: GameSource | undefined, given: OddsOptions): LiveOdds {
  const [finder] = useKept("odds", () => new OddsFinder());
  const options = { ...given, seed: given.seed ?? USUAL_SEED };
  const question = useMemo(() => source && { source, options }, [source, JSON.stringify(options)]);
  // A stop holds from view to view, until something is changed in one of them.
  const lastAsked = useRef(question);
  if (question && lastAsked.current && question !== lastAsked.current) finder.isStopped = false;
  lastAsked.current = question ?? lastAsked.current;
  const { isStopped } = finder;

  useLayoutEffect(() => {
    if (question !== undefined && !isStopped) finder.find(question);
    return () => finder.cancel();
  }, [question, isStopped]);
  // Views share the finder, so the one that leaves must let go before the next one asks.
  useLayoutEffect(() => () => finder.end(), [finder]);

  const { newest, lastFull, work } = finder;
  const answer = question && finder.answerTo(question);
  const isFull = answer !== undefined && answer.stage !== "estimate";
  const isDone = question === undefined || (isFull && work?.question !== question);
  const hasExpired = useWait(!answer && newest, SHELF_LIFE) || (!answer && (isStopped || isDone));
  const result = hasExpired ? undefined : newest?.result;
  const success = result && "value" in result ? result : undefined;

  const setStopped = (isNowStopped: boolean): void => {
    finder.isStopped = isNowStopped;
    finder.cancel();
    redraw();
  };
  const canDetail = question && success && answer?.stage === "full" && isDone;
  return {
    report: success?.value,
    notices: success?.notices ?? NONE,
    problem: result && "problem" in result ? result.problem : undefined,
    isCurrent: answer !== undefined,
    status: isDone ? "done" : isStopped ? "stopped" : "working",
    progress: work?.progress,
    wasSmall: lastFull !== undefined && isSmall(lastFull),
    addDetail: canDetail ? () => finder.findDetail(question, success) : undefined,
    stop: () => setStopped(!isFull),
    resume: () => setStopped(false),
  };
}

const NONE: Problem[] = [];

function isSmall(result: Result<Report>): boolean {
  if (!("value" in result)) return false;
  return result.milliseconds < SMALL.milliseconds || (result.value.states ?? Number.POSITIVE_INFINITY) < SMALL.states;
}
