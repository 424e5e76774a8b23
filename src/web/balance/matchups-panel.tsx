import type { VNode } from "preact";
import {
  describeBalanceOfUnits,
  describeInformedPlay,
  describeMatchupMethod,
  describeRosterVerdict,
  formatScore,
  rankedNames,
  SCORE_MEANING,
} from "../../format/matchups.js";
import { describeStrategies } from "../../format/report.js";
import { contendersIn } from "../../rules/contenders.js";
import { parseRuleValue } from "../../rules/rule.js";
import type { Matchups } from "../../studies/matchups.js";
import type { PanelProps } from "./panel-props.js";
import type { Found } from "./study.js";
import { StudyView } from "./study-view.js";
import { Table } from "./table.js";

export function MatchupsPanel(panel: PanelProps): VNode {
  return (
    <StudyView task="matchups" panel={panel} form={{}} ignores={contendersIn(panel.description.rules)}>
      {(found) => <MatchupsResult {...panel} {...found} />}
    </StudyView>
  );
}

function MatchupsResult({ value: matchups, declared, onRules }: PanelProps & Found<Matchups>): VNode {
  const { names, scores, averages, mix, between, targets = [] } = matchups;
  const ranked = rankedNames(matchups);
  const seat = (...units: string[]): void =>
    onRules(Object.fromEntries(between.map((rule, at) => [rule, parseRuleValue(declared[rule], units[at], rule)])));
  const cell = (unit: string, other: string): VNode | undefined => {
    if (unit === other) return undefined;
    const score = scores[names.indexOf(unit)][names.indexOf(other)];
    return (
      <button
        type="button"
        class={score < 0.5 ? "heat down" : "heat"}
        style={{ "--heat": Math.abs(2 * score - 1) }}
        title={`${unit} against ${other}`}
        onClick={() => seat(unit, other)}
      >
        {formatScore(score, 0)}
      </button>
    );
  };
  const strategies = describeStrategies({ ...matchups, goal: undefined } as never);
  return (
    <>
      <h2>{describeBalanceOfUnits(matchups)}</h2>
      {targets.map((target) => (
        <p key={target.name} class={`finding ${target.verdict}`}>
          {describeRosterVerdict(matchups, target)}
        </p>
      ))}
      <Table
        label="Each row's score against each column"
        headings={["", "Average", "Picked", ...ranked]}
        rows={ranked.map((unit) => [
          unit,
          formatScore(averages[unit]),
          mix[unit] ? formatScore(mix[unit]) : "–",
          ...ranked.map((other) => cell(unit, other)),
        ])}
      />
      <p class="finding">{describeInformedPlay(matchups).join(" ")}</p>
      <p class="note">
        Each cell is its row's score against its column, and a click shows that fight's odds. {SCORE_MEANING}{" "}
        {describeMatchupMethod(matchups)} {strategies}
      </p>
    </>
  );
}
