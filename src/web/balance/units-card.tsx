import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { unitTables } from "../../format/roster.js";
import { formatRuleValue } from "../../format/rule.js";
import type { RuleValue } from "../../rules/rule.js";
import { download } from "../download.js";
import { Icon } from "../shell/icon.js";
import { ProblemMessage } from "../shell/problem-message.js";
import type { RuleSettings } from "../shell/rule-settings.js";
import type { ViewProps } from "../shell/view-props.js";
import type { Problem } from "../source/problem.js";
import { TaskWorkers } from "../worker/task-workers.js";
import { Table } from "./table.js";
import { type RuleBoxProps, useRuleBox } from "./use-rule-box.js";

/** A game's sheets, with a box for each cell. */
export function UnitsCard({
  source,
  description,
  rules,
  values,
  usual,
  setRule,
  setRules,
}: ViewProps & RuleSettings): VNode {
  const declared = description.rules;
  const changed = Object.keys(rules).filter((name) => declared[name].cell);
  const [problem, setProblem] = useState<Problem>();

  const downloadSheets = async (): Promise<void> => {
    const workers = new TaskWorkers(source);
    const result = await workers.ask("sheets", values);
    workers.end();
    setProblem(result && "problem" in result ? result.problem : undefined);
    for (const { file, text } of result && "value" in result ? result.value : [])
      download(file.replace(/.*\//, ""), text);
  };

  return (
    <section class="card units" aria-labelledby="units-title">
      <div class="actions">
        <h2 id="units-title">Units</h2>
        <button
          type="button"
          class="button small"
          disabled={changed.length === 0}
          onClick={() => setRules(Object.fromEntries(changed.map((name) => [name, usual[name]])))}
        >
          Reset the units
        </button>
        <button type="button" class="button small" onClick={downloadSheets}>
          <Icon name="download" />
          Download the sheet
        </button>
      </div>
      {problem && <ProblemMessage problem={problem} />}
      {unitTables(declared).map(({ columns, rows }) => (
        <Table
          key={rows[0].name}
          label={`${rows[0].name} and the units like it`}
          headings={["", ...columns.map(({ name }) => name)]}
          rows={rows.map(({ name: unit, cells }) => [
            unit,
            ...cells.map((name) => (
              <Cell
                key={name}
                {...{ name, rule: declared[name], value: values[name], usual: usual[name], settings: rules }}
                onSet={(value) => setRule(name, value)}
              />
            )),
          ])}
        />
      ))}
    </section>
  );
}

function Cell({ usual, ...props }: RuleBoxProps & { usual: RuleValue }): VNode {
  const { name, rule, value } = props;
  const { attributes, fault } = useRuleBox(props);
  const isChanged = value !== usual;
  return (
    <>
      <input
        {...attributes}
        class={isChanged ? "changed" : undefined}
        size={Math.max(3, formatRuleValue(rule, value).length)}
        aria-label={name}
        disabled={rule.cell?.isFixed}
        title={rule.cell?.isFixed && "The game reads this as it loads, so only its sheet can change it."}
      />
      {isChanged && <small> was {formatRuleValue(rule, usual)}</small>}
      {fault && (
        <p class="note fault" role="alert">
          {fault}
        </p>
      )}
    </>
  );
}
