import type { VNode } from "preact";
import { describeSearch, describeSolutions, figureFor } from "../../format/balance.js";
import { formatRuleValue } from "../../format/rule.js";
import type { Rules, RuleValues } from "../../rules/rule.js";
import type { Balance } from "../../studies/balance.js";
import { isSame, without } from "../answers/asked.js";
import { MethodBadge, useIsOld } from "../answers/dated.js";
import { useSaved } from "../kept/kept.js";
import { Button } from "../shell/controls.js";
import type { PanelProps } from "./panel-props.js";
import type { Found } from "./study.js";

type Solution = Balance["closest"];

/** Puts solutions in force, and takes them back. Neither touches a rule that wasn't searched. */
export interface SolutionsInUse {
  isInForce(rules: RuleValues): boolean;
  use(found: Found<Balance>, solution: Solution): void;
  /** The values that the last solution replaced. */
  before?: RuleValues;
  goBack(): void;
}

export function useSolutions({ question: { rules: values }, onRules }: PanelProps): SolutionsInUse {
  const [replaced, setReplaced] = useSaved<RuleValues[]>("replaced", () => []);
  const isInForce = (rules: RuleValues): boolean => Object.keys(rules).every((name) => rules[name] === values[name]);
  const present = (rules: RuleValues): RuleValues => pick(rules, Object.keys(values));
  const steps = replaced.map(present);
  const last = steps.findLastIndex((step) => !isInForce(step));
  return {
    isInForce,
    use(found, solution) {
      const changes = present(changesOf(found, solution));
      // To try one solution after another is a single step.
      const isTrying = offered(found.value).some((other) => isInForce(changesOf(found, other)));
      if (!isTrying || last < 0) setReplaced([...replaced, pick(values, Object.keys(changes))]);
      onRules(changes);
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
  const { targets, start, closest } = balance;
  const isOld = useIsOld();
  // "The rules already meet the target" holds only of the rules that the search began with.
  const isHeadingTrue = !isOld && (isInForce(start) || !isSame(start, closest.rules));
  const cellsKept = ({ rules }: Solution): string[] =>
    Object.keys(rules).filter((name) => declared[name].cell && rules[name] === start[name]);
  return (
    <>
      {isHeadingTrue && <h2>{describeSolutions(balance)}</h2>}
      <ul class="solutions">
        {offered(balance).map((report, index) => {
          const changes = changesOf(found, report);
          const isUsed = isInForce(changes);
          return (
            <li key={index}>
              <p>
                <Values declared={declared} values={without(changes, cellsKept(report))} />
                <span class="gives">{isOld ? "gave" : "gives"}</span>
                {targets.map(({ name }) => (
                  <span key={name}>
                    {name} <b>{figureFor(report, name)}</b>
                  </span>
                ))}
              </p>
              <MethodBadge method={(report.matchups ?? report).method} />
              <Button
                label={isUsed ? "In use" : "Use these"}
                aria-pressed={isUsed}
                onClick={() => use(found, report)}
              />
            </li>
          );
        })}
      </ul>
      <p class="note">{describeSearch(declared, balance).join(" ")}</p>
    </>
  );
}

export function GoBack({ declared, before, isInForce, goBack }: SolutionsInUse & { declared: Rules }): VNode | null {
  if (before === undefined) return null;
  const unchanged = Object.keys(before).filter((name) => isInForce({ [name]: before[name] }));
  return (
    <ul class="solutions">
      <li class="before">
        <p>
          <span>Before:</span>
          <Values declared={declared} values={without(before, unchanged)} />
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

/** The values of the rules that the search was free to move: all but those that its question fixed. */
function changesOf({ asked }: Found<Balance>, { rules }: Solution): RuleValues {
  return without(rules, Object.keys(asked.rules));
}

function pick(values: RuleValues, names: readonly string[]): RuleValues {
  return Object.fromEntries(Object.entries(values).filter(([name]) => names.includes(name)));
}
