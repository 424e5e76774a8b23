import type { VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import { matchName } from "../../base/names.js";
import { goalName } from "../../game/players.js";
import { STEPS } from "../../game/referee.js";
import type { Report } from "../../game/report.js";
import { download } from "../download.js";
import { type LiveOdds, USUAL_SEED, useOdds } from "../odds/use-odds.js";
import { headline, MethodBadge, Verdict } from "../odds/verdict.js";
import { formatAddress } from "../shell/address.js";
import { Icon } from "../shell/icon.js";
import { ruleSettings } from "../shell/rule-settings.js";
import type { ViewProps } from "../shell/view-props.js";
import type { GameDescription } from "../source/description.js";
import { RulesPanel } from "./rules-panel.js";
import { openTarget, Studies } from "./studies.js";
import "./balance.css";

const SIDES = ["strategy", "rival"] as const;

export function BalanceView(props: ViewProps): VNode {
  const { source, description, preset, rules, seed, strategy, rival } = props;
  const question = { preset, rules, seed, strategy, rival };
  const odds = useOdds(source, question);
  const lastReport = useRef(odds.report);
  lastReport.current = odds.report ?? lastReport.current;

  const { usual, values, setRules } = ruleSettings(props);
  const game = source.kind === "built-in" ? source.name : source.kind;
  // A chart can outlive a save of the game's file, but not the rules that it draws.
  const revision = JSON.stringify(Object.entries(description.rules).map(([name, { kind }]) => [name, kind]));
  const variables = variablesOf(description);
  const sides = SIDES.filter((side) => (props[side] ?? lastReport.current?.[side]) !== undefined);

  return (
    <div class="balance">
      <Verdict odds={odds}>
        {variables.length > 0 && (
          <button type="button" class="button primary" onClick={openTarget}>
            <Icon name="balance" />
            Set a target
          </button>
        )}
        <a class="button" href={formatAddress({ ...question, view: "play", game })}>
          <Icon name="play" />
          Play these rules
        </a>
        <button
          type="button"
          class="button"
          onClick={() => download(`${description.name}-rules.json`, `${JSON.stringify(values, null, 2)}\n`)}
        >
          <Icon name="download" />
          Rules file
        </button>
        {source.kind === "built-in" && <CopyLink hash={formatAddress({ ...question, view: "balance", game })} />}
      </Verdict>
      <div class="rules-column">
        <Ticker odds={odds} />
        <RulesPanel {...props} values={values} usual={usual} sides={sides} onRules={setRules} />
      </div>
      <Studies
        key={revision}
        {...{ source, description, odds }}
        question={{ rules: values, seed: seed ?? USUAL_SEED, strategy, rival }}
        figures={figuresOf(description, lastReport.current)}
        variables={variables}
        onRules={setRules}
      />
    </div>
  );
}

function figuresOf({ outcomes, goal }: GameDescription, report: Report | undefined): string[] {
  // The chance of a game's only outcome is of least interest.
  const measures = Object.keys(report?.measures ?? { [STEPS]: 0 });
  const names = outcomes.length > 1 ? [...outcomes, ...measures] : [...measures, ...outcomes];
  return [...new Set(goal ? [matchName(goalName(goal), names) ?? goalName(goal), ...names] : names)];
}

function variablesOf({ rules, shares }: GameDescription): string[] {
  const names = Object.keys(rules).filter((name) => rules[name].kind !== "text" && !shares.flat().includes(name));
  const firstChance = names.find((name) => rules[name].kind === "chance");
  return firstChance === undefined ? names : [...new Set([firstChance, ...names])];
}

function CopyLink({ hash }: { hash: string }): VNode {
  const [outcome, setOutcome] = useState<{ hash: string; text: string }>();
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(new URL(hash, location.href).href);
      setOutcome({ hash, text: "Copied" });
    } catch {
      setOutcome({ hash, text: "Copy the address bar" });
    }
  };
  return (
    <button type="button" class="button" aria-live="polite" onClick={copy}>
      <Icon name="link" />
      {outcome?.hash === hash ? outcome.text : "Copy link"}
    </button>
  );
}

/** On a narrow screen the odds scroll away from the sliders, and this follows in their place. */
function Ticker({ odds: { report, problem } }: { odds: LiveOdds }): VNode {
  return (
    <div class="ticker" aria-hidden="true">
      {report ? (
        <>
          <b>{headline(report).text}</b> <span>{headline(report).name}</span> <MethodBadge method={report.method} />
        </>
      ) : (
        <span>{problem?.message ?? "…"}</span>
      )}
    </div>
  );
}
