import type { VNode } from "preact";
import { explanationSummary } from "../../format/explain.js";
import { BEST, LEARNED } from "../../game/players.js";
import type { Explanation } from "../../studies/explain.js";
import { useSaved } from "../kept/kept.js";
import { Choice, picked } from "./choice.js";
import type { PanelProps } from "./panel-props.js";
import { type StudyRequest, useStudy } from "./study.js";
import { StudyView } from "./study-view.js";
import { SummaryView } from "./summary-view.js";

export function ExplainPanel(panel: PanelProps): VNode {
  const [choice, setChoice] = useSaved<string | undefined>("against", () => undefined);
  const [by, setBy] = useSaved<string[]>("by", () => []);
  const [pickedSeat, setSeat] = useSaved<string | undefined>("explained seat", () => undefined);
  const { seats } = panel.description;
  const seat = seats.find((name) => name === pickedSeat);
  const { strategy } = panel.question;
  // Of the saved players, the study is given only those that are seated.
  const isExplainable = (name: string): boolean =>
    name.endsWith(".json") ? name in panel.question.savedPlayers : name !== BEST && name !== LEARNED;
  const others = ["", ...panel.description.strategies.filter(isExplainable)];
  // Only good play can be explained. Where the odds are for a lesser strategy, its mistakes are what there is to see.
  const against = picked(choice ?? strategy, others);
  const request: StudyRequest<"explain"> = {
    task: "explain",
    form: {
      strategy: strategy === LEARNED ? strategy : undefined,
      strategies: undefined,
      ...(seat === "rival" && { rival: undefined }),
      seat,
      against: against || undefined,
      by,
    },
  };
  const found = useStudy(panel, request).found?.value;
  const fields = found?.fields ?? [];

  const fieldChoice = (label: string, at: number): VNode => (
    <Choice
      label={label}
      options={["", ...new Set([...fields, ...by])].filter((name) => name !== by[1 - at])}
      value={by[at] ?? ""}
      onPick={(name) => setBy(by.toSpliced(at, 1, name).filter(Boolean))}
    />
  );
  return (
    <>
      <div class="study-form">
        {seats.length > 1 && (
          <Choice label="Seat" options={seats} value={seat ?? found?.seat ?? seats[0]} onPick={setSeat} />
        )}
        <Choice label="Mistakes of" options={others} value={against} onPick={setChoice} />
        {fields.length + by.length > 0 && fieldChoice("Table by", 0)}
        {by.length > 0 && fieldChoice("And by", 1)}
      </div>
      <StudyView panel={panel} {...request}>
        {({ value }) => <Sections explanation={value} />}
      </StudyView>
    </>
  );
}

function Sections({ explanation }: { explanation: Explanation }): VNode {
  const choices = Object.keys(explanation.choices);
  const tinted = (cell: string): VNode | string =>
    choices.includes(cell) ? (
      <span class="tinted" style={{ "--shade": choices.indexOf(cell) / Math.max(1, choices.length - 1) }}>
        {cell}
      </span>
    ) : (
      cell
    );
  return <SummaryView summary={explanationSummary(explanation)} decorate={tinted} />;
}
