import type { VNode } from "preact";
import { useContext, useState } from "preact/hooks";
import { matchName } from "../../base/names.js";
import { figuresIn } from "../../evaluate/quantity.js";
import { goalName, SCORE } from "../../game/goal.js";
import { STEPS } from "../../game/referee.js";
import type { Report } from "../../game/report.js";
import { contendersIn } from "../../rules/contenders.js";
import { Dated, MethodBadge } from "../answers/dated.js";
import { useKept, useSaved } from "../kept/kept.js";
import { headline } from "../odds/judgment.js";
import { type LiveOdds, USUAL_SEED, useOdds } from "../odds/use-odds.js";
import { Verdict } from "../odds/verdict.js";
import { IsForAuthor, withUsableAdvice } from "../shell/audience.js";
import { Button } from "../shell/controls.js";
import { Icon } from "../shell/icon.js";
import { lazyView } from "../shell/lazy-view.js";
import { useRuleSettings } from "../shell/rule-settings.js";
import type { ViewProps } from "../shell/view-props.js";
import type { GameDescription } from "../source/description.js";
import { Command, useRulesFile } from "./command.js";
import type { PanelProps } from "./panel-props.js";
import { RulesPanel } from "./rules-panel.js";
import { openTarget, Studies } from "./studies.js";
import "./balance.css";

const UnitsCard = lazyView(async () => (await import("./units-card.js")).UnitsCard);

const SIDES = ["strategy", "rival"] as const;

export function BalanceView(props: ViewProps): VNode {
  const { source, description, preset, rules, strategy, rival, strategies, savedPlayers, linkTo } = props;
  const playing = { seed: props.seed ?? USUAL_SEED, strategy, rival, strategies, savedPlayers };
  const odds = useOdds(source, { preset, rules, ...playing });
  // The forms stay as they are while there are no odds.
  const [last] = useKept<{ report?: Report }>("last report", () => ({}));
  last.report = odds.report ?? last.report;
  const [tab, setTab] = useSaved("tab", () => "");
  const rulesFile = useRulesFile(description.name);

  const settings = useRuleSettings(props);
  const { usual, values, setRules } = settings;
  const variables = variablesOf(description);
  const seats = Object.keys({ ...last.report?.strategies, ...strategies });
  const sides = SIDES.filter((side) => props[side] ?? last.report?.[side] ?? (side === "strategy" && seats.length > 0));

  return (
    <div class="balance">
      <Verdict odds={odds} subject={odds.report && describeUnits(description, odds.report)}>
        {variables.length > 0 && <Button label="Set a target" icon="balance" look="primary" onClick={openTarget} />}
        <a class="button" href={linkTo("play")}>
          <Icon name="play" />
          Play these rules
        </a>
        <Button label="Rules file" icon="download" look="plain" onClick={() => rulesFile.download(values)} />
        {source.kind === "built-in" && <CopyLink hash={linkTo("balance")} />}
        <Command {...props} seed={playing.seed} report={odds.report} rulesFile={rulesFile.nameFor(values)} />
      </Verdict>
      <div class="rules-column">
        <Ticker odds={odds} />
        <RulesPanel {...props} {...settings} sides={sides} seats={seats} />
      </div>
      {Object.values(description.rules).some(({ cell }) => cell) && <UnitsCard {...props} {...settings} />}
      <Studies
        {...{ source, description, odds, usual, variables, tab }}
        question={{ rules: values, ...playing }}
        figures={figuresOf(description, last.report)}
        amounts={amountsOf(last.report)}
        hasChoices={sides.includes("strategy")}
        onRules={setRules}
        onStrategy={(name) => props.onChange({ strategy: name })}
        onTab={setTab}
      />
    </div>
  );
}

/** "Imp (a) against Elf (b)". */
function describeUnits({ rules }: GameDescription, report: Report): string {
  const seats = contendersIn(rules) ?? [];
  return seats.map((name) => `${report.rules[name]} (${name})`).join(" against ");
}

function figuresOf({ outcomes, goal }: GameDescription, report: Report | undefined): string[] {
  // The chance of a game's only outcome is of least interest.
  const measures = report ? figuresIn([report]) : [STEPS];
  const names = outcomes.length > 1 ? [...outcomes, ...measures] : [...measures, ...outcomes];
  return [...new Set(goal ? [matchName(goalName(goal), names) ?? goalName(goal), ...names] : names)];
}

function amountsOf(report: Report | undefined): PanelProps["amounts"] {
  const amounts = Object.entries(report?.measures ?? {}).filter(
    ([name, { isChance, isText }]) => !isChance && !isText && name !== SCORE,
  );
  return Object.fromEntries(amounts.map(([name, { mean }]) => [name, mean]));
}

function variablesOf({ rules }: GameDescription): string[] {
  const names = Object.keys(rules).filter((name) => rules[name].kind !== "text" && !rules[name].cell?.isFixed);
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
    <Button
      label={outcome?.hash === hash ? outcome.text : "Copy link"}
      icon="link"
      look="plain"
      aria-live="polite"
      onClick={copy}
    />
  );
}

/** On a narrow screen the odds scroll away from the sliders, and this follows in their place. */
function Ticker({ odds: { report, problem, isCurrent } }: { odds: LiveOdds }): VNode {
  const isForAuthor = useContext(IsForAuthor);
  return (
    <div class="ticker" aria-hidden="true">
      {report ? (
        <Dated isOld={!isCurrent}>
          <b>{headline(report).text}</b> <span>{headline(report).name}</span> <MethodBadge method={report.method} />
        </Dated>
      ) : (
        <span>{problem ? withUsableAdvice(problem.message, isForAuthor) : "…"}</span>
      )}
    </div>
  );
}
