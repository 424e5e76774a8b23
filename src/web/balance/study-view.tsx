import type { ComponentChildren, VNode } from "preact";
import { useEffect } from "preact/hooks";
import type { StudyOptions } from "../../studies/study.js";
import { Dated, OldBadge } from "../answers/dated.js";
import { redraw } from "../kept/kept.js";
import { Working } from "../odds/working.js";
import { Button } from "../shell/controls.js";
import { Notices, ProblemMessage } from "../shell/problem-message.js";
import { useWait } from "../shell/use-wait.js";
import type { TaskName, TaskOutput } from "../worker/task-workers.js";
import type { PanelProps } from "./panel-props.js";
import { type Found, isStopped, type LiveStudy, type StudyRequest, useStudy } from "./study.js";

const SKETCH: StudyOptions = { simulate: true, games: 2000 };
const MILLISECONDS_TO_REST = 200;
const MILLISECONDS_TO_SHOW_WORK = 400;

type Draw<Name extends TaskName> = (found: Found<TaskOutput<Name>>) => ComponentChildren;

/** All of a panel but its form and its drawing. It follows the sliders for a quick game, and else waits for a button. */
export function StudyView<Name extends TaskName>(
  props: StudyRequest<Name> & { panel: PanelProps; children: Draw<Name> },
): VNode {
  const study = useStudy(props.panel, props);
  const { found, setback, work } = study;
  const { status, wasSmall } = props.panel.odds;

  // The last rules' size says nothing of these, so nothing starts unasked until they have been answered quickly too.
  const isDue =
    wasSmall &&
    status === "done" &&
    ![found?.asked, setback?.asked, work?.question].some((asked) => study.isCurrent(asked));
  const subject = JSON.stringify({ ...study.asked, source: undefined });
  useEffect(() => {
    const timer = isDue ? setTimeout(() => study.run({}, { isUnasked: true }), MILLISECONDS_TO_REST) : undefined;
    return () => clearTimeout(timer);
  }, [isDue, subject, props.panel.source]);
  useEffect(() => {
    if (!work?.question.isUnasked || study.isCurrent(work.question)) return;
    study.cancel();
    redraw();
  });

  const isLive = !useWait(status !== "done", MILLISECONDS_TO_SHOW_WORK) && wasSmall;
  const isLong = useWait(work, isLive ? MILLISECONDS_TO_SHOW_WORK : 0);
  const offersButtons = !isLive || study.isCurrent(setback?.asked);
  return (
    <>
      {(offersButtons || isLong) && (
        <div class="actions">
          {offersButtons && (
            <>
              <Button label="Sketch it by simulation" look="primary" onClick={() => study.run(SKETCH)} />
              <Button label="Work it out in full" look="plain" onClick={() => study.run()} />
            </>
          )}
          {isLong && <Working label="Working" progress={work?.progress} onStop={() => study.stop()} />}
        </div>
      )}
      <Findings study={study} isLive={isLive}>
        {props.children}
      </Findings>
    </>
  );
}

/** What a study has found, marked as soon as the page asks something else, and what stood in its way. */
export function Findings<Name extends TaskName>(props: {
  study: LiveStudy<Name>;
  /** A new result is on its way, so the mark lies over the old one, which would else jump at each move of a slider. */
  isLive?: boolean;
  children: Draw<Name>;
}): VNode {
  const { study, isLive } = props;
  const { found, setback, work } = study;
  const changes = found ? study.changesSince(found.asked) : [];
  const overtaken = work && !work.question.isUnasked ? study.changesSince(work.question) : [];
  return (
    <>
      {overtaken.length > 0 && <p class="message">The work goes on for earlier settings: {overtaken.join(", ")}.</p>}
      {setback && study.isCurrent(setback?.asked) && <ProblemMessage problem={setback.problem} />}
      {found && (
        <Dated isOld={changes.length > 0} class={isLive ? "findings live" : "findings"}>
          {changes.length > 0 && (
            <p class="message old-note">
              <span>This is for earlier settings: {changes.join(", ")}.</span> <OldBadge />
            </p>
          )}
          {isStopped(found.value) && !study.isCurrent(setback?.asked) && <p class="note">It was stopped early.</p>}
          {props.children(found)}
          <Notices notices={found.notices} />
        </Dated>
      )}
    </>
  );
}
