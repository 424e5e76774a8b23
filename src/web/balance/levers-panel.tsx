import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { formatShift } from "../../format/levers.js";
import { formatRuleValue } from "../../format/rule.js";
import { describeMethods } from "../../format/sweep.js";
import type { Rules } from "../../rules/rule.js";
import type { Levers } from "../../studies/levers.js";
import { lazyView } from "../shell/lazy-view.js";
import { Choice, picked } from "./choice.js";
import { FigureTable } from "./figure-table.js";
import type { PanelProps } from "./panel-props.js";
import { StudyStatus } from "./study-status.js";
import { useStudy } from "./use-study.js";

const LeversChart = lazyView(async () => (await import("./charts.js")).LeversChart);

export function LeversPanel({ source, description, question, figures, isLive }: PanelProps): VNode {
  const [choice, setChoice] = useState<string>();
  const show = picked(choice, figures);
  const subject = { ...question, show };
  const study = useStudy(source, "levers", subject);
  return (
    <>
      <div class="study-form">
        <Choice label="Rank by" options={figures} value={show} onPick={setChoice} />
        <p class="note">Each rule is nudged a little each way. The ones that matter most come first.</p>
      </div>
      <StudyStatus {...{ study, subject, isLive }} onRun={(effort) => study.run({ ...subject, ...effort })}>
        {study.value && <LeversResult declared={description.rules} levers={study.value} />}
      </StudyStatus>
    </>
  );
}

function LeversResult({ declared, levers }: { declared: Rules; levers: Levers }): VNode {
  const nudges = levers.levers.flatMap(({ rule, nudges }) => nudges.map((nudge) => ({ rule, ...nudge })));
  const rows = nudges.map((nudge) => ({
    cells: [nudge.rule, formatRuleValue(declared[nudge.rule], nudge.value), formatShift(levers, nudge)],
    report: nudge.report,
  }));
  const notes = [
    describeMethods([levers.start, ...nudges.map(({ report }) => report)]),
    nudges.some(({ isClear }) => !isClear) && "A pale bar may be the luck of the simulation.",
    levers.skipped.length > 0 && `Not nudged: ${levers.skipped.map(({ rule }) => rule).join(", ")}.`,
  ];
  return (
    <>
      {rows.length > 0 && <LeversChart declared={declared} levers={levers} />}
      <p class="note">{notes.filter(Boolean).join(" ")}</p>
      <FigureTable
        headings={["Rule", "Nudged to", levers.scale === "mean" ? "Change" : "Odds"]}
        show={levers.show}
        rows={rows}
      />
    </>
  );
}
