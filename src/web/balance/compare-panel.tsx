import type { VNode } from "preact";
import { comparisonSummary } from "../../format/compare.js";
import { describePatch } from "../../format/rule.js";
import type { RuleValues } from "../../rules/rule.js";
import { isSame } from "../answers/asked.js";
import { useSaved } from "../kept/kept.js";
import { Button } from "../shell/controls.js";
import type { GameSource } from "../source/game-source.js";
import type { PanelProps } from "./panel-props.js";
import { StudyView } from "./study-view.js";
import { SummaryView } from "./summary-view.js";

/** What the changes to the rules, or to the code, have done since a moment of the user's choosing. */
export function ComparePanel(panel: PanelProps): VNode {
  const { source, description, question, usual } = panel;
  const [marked, setMarked] = useSaved<{ rules: RuleValues; source: GameSource } | undefined>(
    "before",
    () => undefined,
  );
  const rules = marked?.rules ?? usual;
  const before = { rules, source: marked && !isSame(marked.source, source) ? marked.source : undefined };
  const changes = [
    ...(before.source ? ["the game's code"] : []),
    ...describePatch(description.rules, rules, question.rules),
  ];
  const since = marked ? "since the mark" : "from the usual rules";
  return (
    <>
      <p>
        {changes.length > 0
          ? `The patch, ${since}: ${changes.join(", ")}.`
          : `Nothing has changed ${since}. Change a rule, and this shows what that does.`}
      </p>
      <div class="actions">
        <Button label='Mark this as "before"' onClick={() => setMarked({ rules: question.rules, source })} />
        {marked && <Button label="Clear the mark" onClick={() => setMarked(undefined)} />}
      </div>
      {changes.length > 0 && (
        <StudyView task="compare" panel={panel} form={{ before }}>
          {({ value }) => <SummaryView summary={comparisonSummary(description, value)} />}
        </StudyView>
      )}
    </>
  );
}
