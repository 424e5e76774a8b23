import { describeOtherTexts } from "../evaluate/quantity.js";
import { seatOutcomes } from "../game/evenness.js";
import { STEPS } from "../game/referee.js";
import type { Rules, RuleValue } from "../rules/rule.js";
import type { Balance } from "../studies/balance.js";
import type { ScenarioReport } from "../studies/evaluators/evaluator.js";
import type { Matchups } from "../studies/matchups.js";
import type { Searched } from "../studies/rule-space.js";
import { namedFigure } from "./figure.js";
import { isUnsettled } from "./floor.js";
import { describeMatchupBasis, describeSpan, rankedNames, SCORE_MEANING } from "./matchups.js";
import { formatCount, formatPercent } from "./number.js";
import { describeBasis } from "./report.js";
import { describeValues, formatRuleValue, ruleColumns } from "./rule.js";
import { describeScenarios, hasSameTargets, scenarioTable } from "./scenarios.js";
import { columnsFor, type Section, type Summary, said } from "./summary.js";
import { describeTarget } from "./targets.js";

const MOST_VALUES_LISTED = 8;
/** For the cells of one column. */
const MOST_RANGES_LISTED = 3;
/** With more, as in a whole column of cells, only those that changed are shown. */
const MOST_RULES_SHOWN = 5;

export function balanceSummary(declared: Rules, balance: Balance): Summary {
  const { targets, start, solutions, closest } = balance;
  if (closest.scenarios) return scenariosSummary(declared, balance, closest.scenarios);
  if (closest.matchups) return rosterSummary(declared, balance, closest.matchups);
  const reports = solutions.length > 0 ? solutions : [closest];
  const { words, withIntervals } = columnsFor(reports);
  const names = [
    ...new Set([...targets.flatMap(({ name, isEven }) => (isEven ? reports.flatMap(seatOutcomes) : name)), STEPS]),
  ];
  const table = [
    ...ruleColumns(declared, rulesShown(balance), reports),
    ...names.flatMap((name) => withIntervals(name, (report) => namedFigure(report, name))),
    words("Method", ({ method, games, seed }) =>
      games ? `${method} of ${formatCount(games, "game")}, seed ${seed}` : method,
    ),
  ];
  const basis = [...describeSearch(declared, balance), ...describeBasis(reports)];
  return { rules: start, basis, sections: [{ title: describeSolutions(balance), table }] };
}

/** What a solution gives for a target: a report's figure, or the span of its table's. */
export function figureFor(solution: Balance["closest"], name: string): string {
  const { matchups } = solution;
  return matchups && isAboutTable(matchups, name) ? describeSpan(matchups, name) : namedFigure(solution, name).text;
}

/** What was aimed for, and all that was searched. The cells of a column are counted: "hp of 6 units from 4 to 90". */
export function describeSearch(declared: Rules, { targets, searched, closest, keepsOrder }: Balance): string[] {
  const columnOf = ({ rule }: Searched): string | undefined => declared[rule].cell?.column;
  const parts = searched.map((one) => {
    const valuesOf = (other: Searched): string => describeSearched(declared, other).slice(other.rule.length);
    const column = searched.filter((other) => columnOf(one) && columnOf(other) === columnOf(one));
    if (new Set(column.map(valuesOf)).size > MOST_RANGES_LISTED) return `${columnOf(one)} of ${column.length} units`;
    const { length } = column.filter((other) => valuesOf(other) === valuesOf(one));
    return `${length > 1 ? `${columnOf(one)} of ${length} units` : one.rule}${valuesOf(one)}`;
  });
  const { scenarios } = closest;
  const wanted = [...new Set(targets.map(describeTarget))].join(", and ");
  return said([
    scenarios ? hasSameTargets(scenarios) && `Target in each scenario: ${wanted}.` : `Target: ${wanted}.`,
    `Searched: ${[...new Set(parts)].join("; ")}.`,
    ...(scenarios ? [] : targets.map(({ name }) => describeOtherTexts([closest], name))),
    keepsOrder && "The cells of each column keep their order.",
  ]);
}

/** The line that leads a search's solutions, or its nearest miss. */
export function describeSolutions(balance: Balance): string {
  const { start, solutions, closest, stopped } = balance;
  if (closest.matchups && !closest.scenarios) return describeRosterBalance(balance, closest.matchups);
  if (isBalanceUnsettled(balance))
    return "Not settled: the best play is out of reach, and may yet meet the target. Its stand-in came closest with:";
  if (solutions.length === 0)
    return stopped ? "No solution yet. The closest so far:" : "No solution. The closest found:";
  const isUnchanged = Object.keys(start).every((name) => closest.rules[name] === start[name]);
  const count = formatCount(solutions.length, "solution");
  if (closest.scenarios) {
    const changes = formatCount(rulesChanged(balance).length, "change");
    return isUnchanged
      ? "Every scenario already meets its targets:"
      : `With ${changes}, every scenario meets its targets:`;
  }
  if (isUnchanged) return `${count}. The rules already meet the target:`;
  return solutions.length === 1 ? `${count}:` : `${count}, the smallest change first:`;
}

/** Whether the nearest miss is a stand-in's, where the best play might not miss. */
export function isBalanceUnsettled({ solutions, closest, targets }: Balance): boolean {
  const reports = closest.scenarios?.map(({ report }) => report) ?? [{ ...closest, targets }];
  const isOpen = ({ targets = [], ...report }: (typeof reports)[number]): boolean =>
    !report.matchups && targets.some((target) => isUnsettled(report, target));
  return solutions.length === 0 && reports.some(isOpen);
}

/** The changes that the scenarios share, and then how each stands. */
function scenariosSummary(declared: Rules, balance: Balance, scenarios: ScenarioReport[]): Summary {
  return {
    lead: describeSolutions(balance),
    rules: balance.start,
    basis: [...describeSearch(declared, balance), ...describeScenarios(scenarios)],
    sections: [changesSection(declared, balance), { table: scenarioTable(scenarios) }],
  };
}

function rosterSummary(declared: Rules, balance: Balance, after: Matchups): Summary {
  const { targets, start, closest, before = after } = balance;
  const seats = describeValues(declared, Object.fromEntries(after.between.map((name) => [name, closest.rules[name]])));
  const others = targets
    .filter(({ name }) => !isAboutTable(after, name))
    .map(({ name }) => `With ${seats}, ${name} is ${figureFor(closest, name)} (${closest.method}).`);
  return {
    lead: describeSolutions(balance),
    rules: Object.fromEntries(Object.keys(after.rules).map((name) => [name, start[name]])),
    basis: [...describeSearch(declared, balance), ...describeMatchupBasis(after)],
    sections: [
      changesSection(declared, balance),
      beforeAndAfter("Average", rankedNames(before), (name, side) =>
        formatPercent([before, after][side].averages[name]),
      ),
      { lines: others, notes: [SCORE_MEANING] },
    ],
  };
}

function changesSection(declared: Rules, balance: Balance): Section {
  return beforeAndAfter("Change", rulesChanged(balance), (name, side) =>
    formatRuleValue(declared[name], [balance.start, balance.closest.rules][side][name]),
  );
}

function beforeAndAfter(heading: string, names: string[], cell: (name: string, side: number) => string): Section {
  const { words, figures } = columnsFor(names);
  const sides = ["Before", "After"].map((title, side) => figures(title, (name) => cell(name, side)));
  return { table: [words(heading, (name) => name), ...sides] };
}

function isAboutTable({ targets = [] }: Matchups, name: string): boolean {
  return targets.some((target) => target.name === name);
}

function describeRosterBalance(balance: Balance, after: Matchups): string {
  const spans = (after.targets ?? [])
    .map(({ name }) => `the ${name} run from ${describeSpan(after, name)}`)
    .join(", and ");
  const count = rulesChanged(balance).length;
  const changes = formatCount(count, "change");
  if (balance.solutions.length > 0) {
    return count === 0
      ? `The units already meet the target: ${spans}.`
      : `With ${changes}, the units meet the target: ${spans}.`;
  }
  return `No solution${balance.stopped ? " yet" : " was found"}. The closest has ${changes}: ${spans}.`;
}

/** "gunHit from 0% to 100%, on a grid of 27 values". */
function describeSearched(declared: Rules, { rule, range, values = [], grid }: Searched): string {
  const show = (value: RuleValue): string => formatRuleValue(declared[rule], value);
  const isListed = range === undefined && (values.length <= MOST_VALUES_LISTED || declared[rule].kind === "oneOf");
  if (isListed) return `${rule} among ${values.map(show).join(", ")}`;
  const span = `${rule} from ${show(range?.low ?? values[0])} to ${show(range?.high ?? values[values.length - 1])}`;
  return grid === undefined ? span : `${span}, on a grid of ${formatCount(grid.length, "value")}`;
}

/** The rules that were searched, and any that made up for them in a sum. */
function rulesShown(balance: Balance): string[] {
  const changed = rulesChanged(balance);
  const searched = balance.searched.length > MOST_RULES_SHOWN && changed.length > 0 ? [] : balance.searched;
  return [...new Set([...searched.map(({ rule }) => rule), ...changed])];
}

/** The rules to which any solution, or the nearest miss, gives another value. */
export function rulesChanged({ start, solutions, closest }: Balance): string[] {
  return Object.keys(start).filter((name) => [closest, ...solutions].some(({ rules }) => rules[name] !== start[name]));
}
