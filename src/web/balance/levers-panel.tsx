import { Fragment, type VNode } from "preact";
import { figureName, namedFigure } from "../../format/figure.js";
import { barLengths, formatShift } from "../../format/levers.js";
import { formatRuleValue } from "../../format/rule.js";
import { describeMethods } from "../../format/sweep.js";
import type { Levers } from "../../studies/levers.js";
import { useSaved } from "../kept/kept.js";
import { FigureChoice, pickedFigure } from "./figure-choice.js";
import { FigureTable } from "./figure-table.js";
import type { PanelProps } from "./panel-props.js";
import type { Found } from "./study.js";
import { StudyView } from "./study-view.js";

export function LeversPanel(panel: PanelProps): VNode {
  const [choice, setChoice] = useSaved<string | undefined>("levers", () => undefined);
  const show = pickedFigure(choice, panel.figures);
  return (
    <>
      <div class="study-form">
        <FigureChoice label="Rank by" {...panel} value={show} onPick={setChoice} />
        <p class="note">Each rule is nudged a little each way. The ones that matter most come first.</p>
      </div>
      <StudyView task="levers" panel={panel} form={{ show }}>
        {(found) => <LeversResult {...found} />}
      </StudyView>
    </>
  );
}

function LeversResult({ declared, value: levers }: Found<Levers>): VNode {
  const { start, show, scale, skipped } = levers;
  const lengthOf = barLengths(levers);
  const nudges = levers.levers.flatMap(({ rule, nudges }) =>
    nudges.map((nudge) => ({
      ...nudge,
      rule,
      from: formatRuleValue(declared[rule], start.rules[rule]),
      to: formatRuleValue(declared[rule], nudge.value),
      length: lengthOf(nudge),
      shown: formatShift(levers, nudge),
    })),
  );
  const notes = [
    describeMethods([start, ...nudges.map(({ report }) => report)]),
    scale === "mean" ? "Bars show the change in the mean." : "×2 means that the odds double, as from 1:1 to 2:1.",
    nudges.some(({ isClear }) => !isClear) && "A pale bar may be the luck of the simulation.",
    skipped.length > 0 && `Not nudged: ${skipped.map(({ rule }) => rule).join(", ")}.`,
  ];
  const title = `${start.game}: what moves the ${figureName(start, show)}`;
  return (
    <>
      <h2>
        {title}, from {namedFigure(start, show).text}
      </h2>
      <div class="levers" role="img" aria-label={title}>
        {nudges.map(({ rule, from, to, length, shown, isClear }) => (
          <Fragment key={`${rule} ${to}`}>
            <span>
              <b>{rule}</b> {from}&nbsp;→&nbsp;{to}
            </span>
            <span class="track">
              <i class={`${length < 0 ? "down" : ""} ${isClear ? "" : "unclear"}`} style={{ "--length": length }} />
            </span>
            <span>{shown}</span>
          </Fragment>
        ))}
      </div>
      <p class="note">{notes.filter(Boolean).join(" ")}</p>
      <FigureTable
        headings={["Rule", "Nudged to", scale === "mean" ? "Change" : "Odds"]}
        show={show}
        rows={nudges.map(({ rule, to, shown, report }) => ({ cells: [rule, to, shown], report }))}
      />
    </>
  );
}
