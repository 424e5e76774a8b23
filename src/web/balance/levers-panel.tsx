import { Fragment, type VNode } from "preact";
import { figureName, namedFigure } from "../../format/figure.js";
import { leversSummary, nudgeBars } from "../../format/levers.js";
import { describeMethods } from "../../format/report.js";
import type { Levers } from "../../studies/levers.js";
import { useSaved } from "../kept/kept.js";
import { FigureChoice, pickedFigure } from "./figure-choice.js";
import type { PanelProps } from "./panel-props.js";
import type { Found } from "./study.js";
import { StudyView } from "./study-view.js";
import { FigureTable, Note } from "./summary-view.js";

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
  const { start, show } = levers;
  const nudges = nudgeBars(declared, levers);
  const [{ table = [] }, { lines: key = [] }] = leversSummary(declared, levers).sections;
  const title = `${start.game}: what moves the ${figureName(start, show)}`;
  return (
    <>
      <h2>
        {title}, from {namedFigure(start, show).text}
      </h2>
      <div class="levers" role="img" aria-label={title}>
        {nudges.map(({ rule, change, length, effect, isClear }) => (
          <Fragment key={`${rule} ${change}`}>
            <span>
              <b>{rule}</b> {change.replaceAll(" ", "\u00a0")}
            </span>
            <span class="track">
              <i class={`${length < 0 ? "down" : ""} ${isClear ? "" : "unclear"}`} style={{ "--length": length }} />
            </span>
            <span>{isClear ? effect : `${effect}?`}</span>
          </Fragment>
        ))}
      </div>
      <Note sentences={[describeMethods([start, ...nudges.map(({ report }) => report)]), ...key]} />
      <FigureTable columns={table.with(0, { heading: "Rule", cells: nudges.map(({ rule }) => rule) })} />
    </>
  );
}
