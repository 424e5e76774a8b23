import type { VNode } from "preact";
import { checkSummary } from "../../format/scenarios.js";
import { useForReader } from "../shell/audience.js";
import type { PanelProps } from "./panel-props.js";
import { useScenarioChoice } from "./scenario-choice.js";
import { StudyView } from "./study-view.js";
import { SummaryView } from "./summary-view.js";

export function CheckPanel(panel: PanelProps): VNode {
  const { options, rule, controls } = useScenarioChoice(panel);
  const forReader = useForReader();
  return (
    <>
      {controls}
      <StudyView task="check" panel={panel} form={options} ignores={[rule]}>
        {({ value }) => {
          const scenarios = value.scenarios.map(({ name, report }) => ({ name, report: forReader(report) }));
          return <SummaryView summary={checkSummary({ ...value, scenarios })} />;
        }}
      </StudyView>
    </>
  );
}
