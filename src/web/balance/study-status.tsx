import type { ComponentChildren, VNode } from "preact";
import { useEffect } from "preact/hooks";
import type { StudyOptions } from "../../studies/study.js";
import { Working } from "../odds/working.js";
import { ProblemMessage } from "../shell/problem-message.js";
import { useWait } from "../shell/use-wait.js";
import type { Study } from "./use-study.js";

const QUICK: StudyOptions = { simulate: true, games: 2000 };
const MILLISECONDS_TO_REST = 200;
const MILLISECONDS_TO_SHOW_WORK = 400;

interface Props {
  study: Study<"sweep"> | Study<"levers">;
  /** Whatever the chart depends on. */
  subject: unknown;
  isLive: boolean;
  onRun(effort: Pick<StudyOptions, "simulate" | "games">): void;
  /** The chart. */
  children: ComponentChildren;
}

/** Keeps a chart up to date: unasked for a quick game, and else by buttons. Shows its progress and its problems. */
export function StudyStatus({ study, subject, isLive, onRun, children }: Props): VNode {
  const { isOld, isRunning, value } = study;
  const isDue = isLive && isOld && !isRunning;
  const isLong = useWait(isRunning, isLive ? MILLISECONDS_TO_SHOW_WORK : 0);
  useEffect(() => {
    const timer = isDue ? setTimeout(() => onRun({}), MILLISECONDS_TO_REST) : undefined;
    return () => clearTimeout(timer);
  }, [isDue, JSON.stringify(subject)]);

  const offersButtons = !isLive || (!isOld && (value === undefined || value.stopped));
  return (
    <>
      {(offersButtons || isLong) && (
        <div class="actions">
          {offersButtons && (
            <>
              <button type="button" class="button primary" onClick={() => onRun(QUICK)}>
                Sketch it by simulation
              </button>
              <button type="button" class="button" onClick={() => onRun({})}>
                Work it out in full
              </button>
            </>
          )}
          {isLong && <Working label="Charting" progress={study.progress} onStop={study.stop} />}
        </div>
      )}
      {value && isOld && (!isLive || isLong) && <p class="message">This chart is for earlier settings.</p>}
      {value?.stopped && <p class="message">Stopped early, so the chart is not complete.</p>}
      {children}
      {study.problems.map((problem) => (
        <ProblemMessage key={problem.message} problem={problem} />
      ))}
    </>
  );
}
