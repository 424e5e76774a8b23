import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { describeUnheld, unitTables } from "../../format/roster.js";
import { formatRuleValue } from "../../format/rule.js";
import { download } from "../download.js";
import { Button } from "../shell/controls.js";
import { ProblemMessage } from "../shell/problem-message.js";
import type { RuleSettings } from "../shell/rule-settings.js";
import type { ViewProps } from "../shell/view-props.js";
import type { Problem } from "../source/problem.js";
import { TaskWorkers } from "../worker/task-workers.js";
import { type RuleBoxProps, useRuleBox } from "./rule-control.js";
import { Note } from "./summary-view.js";
import { Table } from "./table.js";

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
  const [hasDownloaded, setHasDownloaded] = useState(false);
  const unheld = hasDownloaded && describeUnheld(declared, values, (name) => declared[name].cell !== undefined);

  const downloadSheets = async (): Promise<void> => {
    const workers = new TaskWorkers(source);
    const result = await workers.ask("sheets", values);
    workers.end();
    setHasDownloaded(true);
    setProblem(result && "problem" in result ? result.problem : undefined);
    for (const { file, bytes } of result && "value" in result ? result.value : [])
      download(file.replace(/.*\//, ""), bytes);
  };

  return (
    <section class="card units" aria-labelledby="units-title">
      <div class="actions">
        <h2 id="units-title">Units</h2>
        <Button
          label="Reset the units"
          disabled={changed.length === 0}
          onClick={() => setRules(Object.fromEntries(changed.map((name) => [name, usual[name]])))}
        />
        <Button label="Download the sheet" icon="download" onClick={downloadSheets} />
      </div>
      {problem && <ProblemMessage problem={problem} />}
      {unheld && (
        <p class="note" role="status">
          {unheld}
        </p>
      )}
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
      <Note sentences={description.guesses} />
    </section>
  );
}

function Cell(props: RuleBoxProps): VNode {
  const { name, rule, value, usual } = props;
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
