import type { VNode } from "preact";
import { matchupsSummary } from "../../format/matchups.js";
import { contendersIn } from "../../rules/contenders.js";
import { parseRuleValues } from "../../rules/rule-values.js";
import { useForReader } from "../shell/audience.js";
import type { PanelProps } from "./panel-props.js";
import { StudyView } from "./study-view.js";
import { SummaryView } from "./summary-view.js";

export function MatchupsPanel(panel: PanelProps): VNode {
  const { rules } = panel.description;
  const forReader = useForReader();
  const [first = "", second = ""] = contendersIn(rules) ?? [];
  const seat = (unit: string, other: string): void => {
    panel.onRules(parseRuleValues(rules, { [first]: unit, [second]: other }));
    document.querySelector(".verdict")?.scrollIntoView({ block: "nearest" });
  };
  return (
    <>
      <StudyView task="matchups" panel={panel} form={{}} ignores={[first, second]}>
        {({ value }) => <SummaryView summary={matchupsSummary(forReader(value))} onPick={seat} />}
      </StudyView>
      <p class="note">A click on a score shows the odds of that fight, with the row's unit as {first}.</p>
    </>
  );
}
