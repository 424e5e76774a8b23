// How each scenario stands to its targets, for `check` and `balance`.
import { describeOtherTexts } from "../evaluate/quantity.js";
import { isMetOnlyForStandIn } from "../game/floor.js";
import { strategiesIn } from "../game/players.js";
import type { Verdict } from "../game/targets.js";
import type { Check } from "../studies/check.js";
import type { ScenarioReport } from "../studies/evaluators/evaluator.js";
import type { Figure } from "./chance.js";
import { namedFigure } from "./figure.js";
import { isUnsettled } from "./floor.js";
import { describeSpan } from "./matchups.js";
import { formatCount } from "./number.js";
import { describeBasis, describeSeating } from "./report.js";
import { type Column, columnsFor, type Sentence, type Summary } from "./summary.js";
import { describeTarget, describeVerdict } from "./targets.js";

type Found = ScenarioReport["report"];

const VERDICTS = { met: "met", low: "too low", high: "too high", unclear: "too close to call", unknown: "not judged" };

/** A row for each scenario and target. */
export function checkSummary({ isMet, rules, scenarios }: Check): Summary {
  const rows = scenarios.flatMap(({ name, report }) =>
    (report.targets ?? []).map((target) => ({ name, report, target })),
  );
  const { words, withIntervals } = columnsFor(rows);
  const table = [
    words("Scenario", ({ name }) => name),
    words("Target", ({ target }) => describeTarget(target)),
    ...withIntervals("Figure", ({ report, target }) => figureOf(report, target)),
    words("Verdict", ({ report, target }) => verdictOf(report, target)),
  ];
  const unmet = rows.filter(({ target }) => target.verdict !== "met");
  const all = formatCount(rows.length, "target");
  const lead = isMet ? `Met: ${rows.length > 1 ? "all " : ""}${all}.` : `Not met: ${unmet.length} of ${all}.`;
  const untold = unmet.filter(({ report, target }) => target.verdict === "unknown" && !isOfTable(report, target));
  const lines = [...new Set(untold.map(({ report, target }) => describeVerdict(report, target)))];
  return {
    lead,
    rules,
    basis: describeScenarios(scenarios),
    sections: [{ table: [...table, ...methodColumns(rows)] }, { lines }],
  };
}

/** A row for each scenario, and a column for each figure that has a target. */
export function scenarioTable(scenarios: readonly ScenarioReport[]): Column[] {
  const { words, withIntervals } = columnsFor(scenarios);
  const names = new Set(scenarios.flatMap(({ report }) => (report.targets ?? []).map(({ name }) => name)));
  const columns = [...names].flatMap((name) => {
    const of =
      <Cell>(cell: (report: Found, target: Verdict) => Cell, none: Cell) =>
      ({ report }: ScenarioReport): Cell => {
        const target = report.targets?.find((one) => one.name === name);
        return target ? cell(report, target) : none;
      };
    const wanted = of((_, target) => describeTarget(target).replace(`${name} `, ""), "");
    const miss = of((report, target) => (target.verdict === "met" ? "" : verdictOf(report, target)), "");
    const aims = hasSameTargets(scenarios) ? [] : [words("Target", wanted)];
    return [...withIntervals(name, of(figureOf, { text: "" })), ...aims, words("", miss)];
  });
  return [words("Scenario", ({ name }) => name), ...columns, ...methodColumns(scenarios)];
}

export function hasSameTargets(scenarios: readonly ScenarioReport[]): boolean {
  return new Set(scenarios.map(({ report }) => report.targets?.map(describeTarget).join())).size === 1;
}

/** Any text that no scenario has, how the figures were found, and who played where that is the same throughout. */
export function describeScenarios(scenarios: readonly ScenarioReport[]): Sentence[] {
  const reports = scenarios.map(({ report }) => report);
  const [seed] = reports.flatMap((report) => report.matchups?.simulated?.seed ?? report.seed ?? []);
  const isMixed = hasMixedPlayers(reports);
  const unnamed = { strategy: undefined, rival: undefined, strategies: undefined, standsIn: undefined };
  const names = new Set(reports.flatMap(({ targets = [] }) => targets.map(({ name }) => name)));
  return [
    ...[...names].map((name) => describeOtherTexts(reports, name)),
    seed !== undefined && `Simulated with seed ${seed}. The truth is in each range 19 times in 20.`,
    ...describeBasis(isMixed ? reports.map((report) => ({ ...report, ...unnamed })) : reports),
    isMixed &&
      reports.some(({ standsIn }) => standsIn) &&
      "Where the best play is out of reach, it may do better than its stand-in.",
  ];
}

function methodColumns(rows: readonly { report: Found }[]): Column[] {
  const reports = rows.map(({ report }) => report);
  const { words } = columnsFor(reports);
  const method = words("Method", (report) => {
    const games = report.matchups ? report.matchups.simulated?.games : report.games;
    return games ? formatCount(games, "game") : (report.matchups ?? report).method;
  });
  return hasMixedPlayers(reports) ? [method, words("Played by", playersOf)] : [method];
}

/** A scenario with no decisions has no players to differ. */
function hasMixedPlayers(reports: readonly Found[]): boolean {
  return new Set(reports.map(playersOf).filter(Boolean)).size > 1;
}

function playersOf(report: Found): string {
  const { strategy, rival, standsIn } = report;
  const bySeat =
    strategiesIn(report).length > 1 ? describeSeating(report) : report.strategies && strategiesIn(report)[0];
  const players = bySeat ?? [strategy, rival && `against ${rival}`].filter(Boolean).join(" ");
  return standsIn ? `${players}, standing in` : players;
}

function figureOf(report: Found, target: Verdict): Figure {
  if (target.verdict === "unknown") return { text: "" };
  const { matchups } = report;
  return matchups && isOfTable(report, target)
    ? { text: describeSpan(matchups, target.name) }
    : namedFigure(report, target.name);
}

function verdictOf(report: Found, target: Verdict): string {
  const { verdict, value, isEven } = target;
  if (verdict !== "unclear") return isEven && verdict === "high" ? "uneven" : VERDICTS[verdict];
  const isForStandIn = isOfTable(report, target)
    ? report.matchups?.standsIn
    : isUnsettled(report, target) || isMetOnlyForStandIn(report, target, Number(value));
  return isForStandIn ? "not settled for best" : VERDICTS.unclear;
}

function isOfTable({ matchups }: Found, { name }: Verdict): boolean {
  return matchups?.targets?.some((target) => target.name === name) ?? false;
}
