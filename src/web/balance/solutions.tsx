import type { VNode } from "preact";
import { describeSearched, describeSolutions, describeTarget } from "../../format/balance.js";
import { namedFigure } from "../../format/figure.js";
import { formatRuleValue } from "../../format/rule.js";
import type { Rules, RuleValues } from "../../rules/rule.js";
import type { Balance } from "../../studies/balance.js";
import { MethodBadge } from "../odds/verdict.js";

interface Props {
  declared: Rules;
  balance: Balance;
  /** The rule values in force. */
  values: RuleValues;
  onRules(rules: RuleValues): void;
}

/** What a search found, each with a button that puts it in force, and one that goes back. */
export function Solutions({ declared, balance, values, onRules }: Props): VNode {
  const { targets, start, searched, solutions, closest } = balance;
  const button = (rules: RuleValues, text: string): VNode => {
    const isInForce = Object.keys(declared).every((name) => rules[name] === values[name]);
    return (
      <button type="button" class="button small" aria-pressed={isInForce} onClick={() => onRules(rules)}>
        {isInForce ? "In use" : text}
      </button>
    );
  };
  const settings = (rules: RuleValues): VNode[] =>
    searched.map(({ rule }) => (
      <span key={rule}>
        {rule} <b>{formatRuleValue(declared[rule], rules[rule])}</b>
      </span>
    ));

  return (
    <>
      <h2>{describeSolutions(balance)}</h2>
      <ul class="solutions">
        {(solutions.length > 0 ? solutions : [closest]).map((report, index) => (
          <li key={index}>
            <p>
              {settings(report.rules)}
              <span class="gives">gives</span>
              {targets.map(({ name }) => (
                <span key={name}>
                  {name} <b>{namedFigure(report, name).text}</b>
                </span>
              ))}
            </p>
            <MethodBadge method={report.method} />
            {button(report.rules, "Use these")}
          </li>
        ))}
        {searched.some(({ rule }) => closest.rules[rule] !== start[rule]) && (
          <li class="before">
            <p>
              <span>Before:</span>
              {settings(start)}
            </p>
            {button(start, "Go back")}
          </li>
        )}
      </ul>
      <p class="note">
        Target: {targets.map(describeTarget).join(", and ")}. Searched:{" "}
        {searched.map((one) => describeSearched(declared, one)).join("; ")}.
      </p>
    </>
  );
}
