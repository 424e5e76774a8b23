import type { VNode } from "preact";
import { describeSearch, describeSolutions, figureFor, rulesChanged } from "../../format/balance.js";
import { formatRuleValue } from "../../format/rule.js";
import { scenarioTable } from "../../format/scenarios.js";
import type { Rules, RuleValues } from "../../rules/rule.js";
import type { Balance } from "../../studies/balance.js";
import { isSame } from "../answers/asked.js";
import { MethodBadge, useIsOld } from "../answers/dated.js";
import { Button } from "../shell/controls.js";
import type { PanelProps } from "./panel-props.js";
import type { Found } from "./study.js";
import { ColumnTable } from "./summary-view.js";
import { type Replacement, useReplaced } from "./use-replaced.js";

type Solution = Balance["closest"];

/** Puts solutions in force, and takes them back. Neither touches a rule that it doesn't show. */
export interface SolutionsInUse {
  isInForce(rules: RuleValues): boolean;
  use(balance: Balance, solution: Solution): void;
  /** The values that the last solution replaced, but for those that have been set again since. */
  before?: RuleValues;
  goBack(): void;
}

export function useSolutions({ description, question: { rules: values }, onRules }: PanelProps): SolutionsInUse {
  const [replaced, setReplaced] = useReplaced();
  const isInForce = (rules: RuleValues): boolean => Object.keys(rules).every((name) => rules[name] === values[name]);
  const undoable = ({ before, after }: Replacement): RuleValues => {
    // Chances that must sum to 100% go back together or not at all.
    const groupOf = (name: string): readonly string[] => description.sums.find((sum) => sum.includes(name)) ?? [name];
    const isUntouched = (name: string): boolean => isInForce(pick(after, groupOf(name)));
    return pick(
      before,
      Object.keys(before).filter((name) => before[name] !== after[name] && isUntouched(name)),
    );
  };
  const steps = replaced.map(undoable);
  const last = steps.findLastIndex((step) => Object.keys(step).length > 0);
  return {
    isInForce,
    use(balance, solution) {
      const after = pick(changesOf(balance, solution), Object.keys(values));
      if (isInForce(after)) return;
      const before = pick(values, Object.keys(after));
      // To try one solution after another is a single step.
      const isTrying = offered(balance).some((other) => isSame(changesOf(balance, other), replaced[last]?.after));
      const earlier = isTrying ? replaced.slice(0, last) : replaced;
      setReplaced([...earlier, { before: { ...before, ...(isTrying && steps[last]) }, after }]);
      onRules(after);
    },
    before: steps[last],
    goBack() {
      setReplaced(replaced.slice(0, last));
      onRules(steps[last]);
    },
  };
}

/** What a search found, each with a button that puts it in force. */
export function Solutions({ found, isInForce, use }: { found: Found<Balance> } & SolutionsInUse): VNode {
  const { declared, value: balance } = found;
  const { targets, closest } = balance;
  const { scenarios } = closest;
  const isOld = useIsOld();
  const hasChanges = rulesChanged(balance).length > 0;
  return (
    <>
      {!isOld && <h2>{describeSolutions(balance)}</h2>}
      <ul class="solutions">
        {offered(balance).map((report, index) => {
          const changes = changesOf(balance, report);
          const isUsed = isInForce(changes);
          return (
            <li key={index}>
              <p>
                {hasChanges ? <Values declared={declared} values={changes} /> : <span>No change</span>}
                {!scenarios && <span class="gives">{isOld ? "gave" : "gives"}</span>}
                {(scenarios ? [] : targets).map(({ name }) => (
                  <span key={name}>
                    {name} <b>{figureFor(report, name)}</b>
                  </span>
                ))}
              </p>
              {!scenarios && <MethodBadge method={(report.matchups ?? report).method} />}
              {hasChanges && (
                <Button
                  label={isUsed ? "In use" : "Use these"}
                  aria-pressed={isUsed}
                  onClick={() => use(balance, report)}
                />
              )}
            </li>
          );
        })}
      </ul>
      {scenarios && <ColumnTable label="The scenarios" columns={scenarioTable(scenarios)} />}
      <p class="note">{describeSearch(declared, balance).join(" ")}</p>
    </>
  );
}

export function GoBack({ declared, before, goBack }: SolutionsInUse & { declared: Rules }): VNode | null {
  if (before === undefined) return null;
  return (
    <ul class="solutions">
      <li class="before">
        <p>
          <span>Before:</span>
          <Values declared={declared} values={before} />
        </p>
        <Button label="Go back" onClick={goBack} />
      </li>
    </ul>
  );
}

function Values({ declared, values }: { declared: Rules; values: RuleValues }): VNode {
  return (
    <>
      {Object.entries(values).map(([name, value]) => (
        <span key={name}>
          {name} <b>{formatRuleValue(declared[name], value)}</b>
        </span>
      ))}
    </>
  );
}

function offered({ solutions, closest }: Balance): Solution[] {
  return solutions.length > 0 ? solutions : [closest];
}

function changesOf(balance: Balance, { rules }: Solution): RuleValues {
  return pick(rules, rulesChanged(balance));
}

function pick(values: RuleValues, names: readonly string[]): RuleValues {
  return Object.fromEntries(Object.entries(values).filter(([name]) => names.includes(name)));
}
