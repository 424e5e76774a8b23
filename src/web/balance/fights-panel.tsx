import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import { outcomeRows } from "../../format/chance.js";
import { describeGiven, describeMethod } from "../../format/report.js";
import { trackSection } from "../../format/track.js";
import type { Report } from "../../game/report.js";
import { useSaved } from "../kept/kept.js";
import { MeasureCards } from "../odds/distributions.js";
import { lazyView } from "../shell/lazy-view.js";
import { Choice } from "./choice.js";
import { GivenChoice } from "./given-choice.js";
import type { PanelProps } from "./panel-props.js";
import { useStudy } from "./study.js";
import { StudyView } from "./study-view.js";
import { FigureTable, Note } from "./summary-view.js";

const TrackChart = lazyView(async () => (await import("./charts.js")).TrackChart);

/** How the fights go, all of them or those that end one way. */
export function FightsPanel(panel: PanelProps): VNode {
  const [given, setGiven] = useSaved<string>("given", () => "");
  const [picked, setTrack] = useSaved<string | undefined>("track", () => undefined);
  const survey = useStudy(panel, { task: "trackable", form: {} });
  useEffect(() => void survey.run(), [panel.source]);
  const fields = [...(survey.found?.value ?? []), ...(panel.odds.report?.tallies ?? [])];
  const track = picked ?? survey.found?.value[0] ?? "";
  const form = { given: given || undefined, track: track || undefined, show: "*" };
  return (
    <>
      <div class="study-form">
        <GivenChoice {...panel} value={given} onPick={setGiven} />
        <Choice label="Track" options={[...new Set(["", ...fields, track])]} value={track} onPick={setTrack} />
      </div>
      <StudyView task="fights" panel={panel} form={form}>
        {({ value }) => <Fights report={value} />}
      </StudyView>
    </>
  );
}

function Fights({ report }: { report: Report }): VNode {
  const { given, outcomes, tracks = {} } = report;
  const [name] = Object.keys(tracks);
  const { table, notes = [] } = trackSection(report, name);
  const chances = outcomeRows(report).map(({ name, text }) => `${name} ${text}`);
  return (
    <>
      {given && <h2>{describeGiven(report)}</h2>}
      {given && !Object.hasOwn(outcomes, given.name) && <p class="finding">Their outcomes: {chances.join(", ")}.</p>}
      {table && <TrackChart report={report} />}
      {table && <FigureTable columns={table} />}
      <Note sentences={notes} />
      <div class="distributions">
        <MeasureCards report={report} isCurrent />
      </div>
      <Note sentences={[describeMethod(report)]} />
    </>
  );
}
