import { Fragment, type VNode } from "preact";
import { changeFigure, describeComparison, describeRow } from "../../format/compare.js";
import { namedFigure } from "../../format/figure.js";
import { formatRuleValue } from "../../format/rule.js";
import type { RuleValues } from "../../rules/rule.js";
import type { Comparison } from "../../studies/compare.js";
import { isSame } from "../answers/asked.js";
import { useSaved } from "../kept/kept.js";
import type { GameDescription } from "../source/description.js";
import type { GameSource } from "../source/game-source.js";
import type { PanelProps } from "./panel-props.js";
import { StudyView } from "./study-view.js";
import { FigureText, Table } from "./table.js";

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
    ...Object.entries(description.rules)
      .filter(([name]) => Object.hasOwn(rules, name) && rules[name] !== question.rules[name])
      .map(
        ([name, rule]) =>
          `${name} ${formatRuleValue(rule, rules[name])} → ${formatRuleValue(rule, question.rules[name])}`,
      ),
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
        <button type="button" class="button small" onClick={() => setMarked({ rules: question.rules, source })}>
          Mark this as "before"
        </button>
        {marked && (
          <button type="button" class="button small" onClick={() => setMarked(undefined)}>
            Clear the mark
          </button>
        )}
      </div>
      {changes.length > 0 && (
        <StudyView task="compare" panel={panel} form={{ before }}>
          {({ value }) => <Changes description={description} comparison={value} />}
        </StudyView>
      )}
    </>
  );
}

function Changes({ description, comparison }: { description: GameDescription; comparison: Comparison }): VNode {
  return (
    <>
      <h2>{describeComparison(description, comparison)}</h2>
      {comparison.rows.map((row, index) => (
        <Fragment key={index}>
          <p class="note">{describeRow(row)}</p>
          <Table
            label={`Changes, table ${index + 1}`}
            headings={["", "Before", "After", "Change"]}
            rows={Object.keys(row.change).map((name) => [
              name,
              namedFigure(row.before, name).text,
              namedFigure(row.after, name).text,
              <FigureText key={name} {...changeFigure(row, name)} />,
            ])}
          />
        </Fragment>
      ))}
    </>
  );
}
