import type { VNode } from "preact";
import { formatCount } from "../../format/number.js";
import { sweepTable } from "../../format/sweep.js";
import { STEPS } from "../../game/referee.js";
import type { Report } from "../../game/report.js";
import type { Rule } from "../../rules/rule.js";
import type { Sweep } from "../../studies/sweep.js";
import type { VaryValues } from "../../studies/vary.js";
import { useSaved } from "../kept/kept.js";
import { lazyView } from "../shell/lazy-view.js";
import { Choice, picked, TextBox } from "./choice.js";
import { FigureChoice, pickedFigure } from "./figure-choice.js";
import { GivenChoice } from "./given-choice.js";
import type { PanelProps } from "./panel-props.js";
import type { Found } from "./study.js";
import { StudyView } from "./study-view.js";
import { FigureTable, Note } from "./summary-view.js";

const SweepChart = lazyView(async () => (await import("./charts.js")).SweepChart);

interface Form {
  rule?: string;
  second?: string;
  show?: string;
  given?: string;
  values: string;
}

export function SweepPanel(panel: PanelProps): VNode {
  const { description, figures, variables } = panel;
  const [form, setForm] = useSaved<Form>("sweep", () => ({ values: "" }));
  const rule = picked(form.rule, variables);
  const others = ["", ...variables.filter((name) => name !== rule)];
  const second = picked(form.second, others);
  const show = pickedFigure(form.show, figures);
  const vary: Record<string, VaryValues> = { [rule]: form.values.trim() || true };
  if (second !== "") vary[second] = true;

  // Among the fights with one outcome, an outcome's chance leaves nothing to chart.
  const pickGiven = (given: string): void => {
    const isSettled = given === show || [given, show].every((name) => description.outcomes.includes(name));
    setForm({ ...form, given, ...(isSettled && { show: STEPS }) });
  };

  // A chance is swept from end to end, so its own slider changes nothing but the marker.
  // A ranking's changes are from the present value.
  const isNumber = typeof panel.question.rules[rule] === "number";
  const isMarker =
    description.rules[rule].kind === "chance" || (form.values.trim() !== "" && (isNumber || second !== ""));

  return (
    <>
      <div class="study-form">
        <FigureChoice label="Chart" {...panel} value={show} onPick={(show) => setForm({ ...form, show })} />
        <Choice
          label="Along"
          options={variables}
          value={rule}
          onPick={(rule) => setForm({ ...form, rule, values: "" })}
        />
        <TextBox
          label="Values (optional)"
          defaultValue={form.values}
          key={rule}
          placeholder={exampleValues(description.rules[rule])}
          onChange={(event) => setForm({ ...form, values: event.currentTarget.value })}
        />
        <Choice label="And along" options={others} value={second} onPick={(second) => setForm({ ...form, second })} />
        <GivenChoice {...panel} value={form.given ?? ""} onPick={pickGiven} />
      </div>
      <StudyView
        task="sweep"
        panel={panel}
        form={{ vary, show, given: form.given || undefined }}
        ignores={isMarker ? [rule] : []}
        patch={patch}
      >
        {(found) => <SweepResult {...panel} {...found} />}
      </StudyView>
    </>
  );
}

/** A sketch, with the points that have since been worked out in full. */
function patch(whole: Sweep, part: Sweep): Sweep {
  const placeOf = ({ rules }: Report): string => JSON.stringify(whole.axes.map(({ rule }) => rules[rule]));
  const newer = new Map(part.points.map((point) => [placeOf(point), point]));
  const better = (point: Report): Report => (point.method === "simulation" && newer.get(placeOf(point))) || point;
  // A ranking holds only for the points that it was made from.
  return whole.ranking ? whole : { ...whole, points: whole.points.map(better) };
}

function SweepResult({ value: sweep, declared, question, onRules }: PanelProps & Found<Sweep>): VNode {
  return (
    <>
      <SweepChart declared={declared} sweep={sweep} values={question.rules} onRules={onRules} />
      <Note
        sentences={[
          sweep.skipped[0] && `Skipped ${formatCount(sweep.skipped.length, "point")}. ${sweep.skipped[0].reason}`,
        ]}
      />
      <FigureTable columns={sweepTable(declared, sweep)} />
    </>
  );
}

function exampleValues({ kind, options }: Rule): string {
  if (kind === "chance") return "10%..90%";
  if (kind === "dice") return "1d6, 2d6";
  return options?.slice(0, 2).join(", ") ?? (kind === "flag" ? "no, yes" : "1..20");
}
