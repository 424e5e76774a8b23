import { seatOutcomes } from "../game/evenness.js";
import { STEPS } from "../game/referee.js";
import type { Rules, RuleValue } from "../rules/rule.js";
import type { Balance } from "../studies/balance.js";
import type { Matchups } from "../studies/matchups.js";
import type { Searched } from "../studies/rule-space.js";
import { namedFigure } from "./figure.js";
import { isUnsettled } from "./floor.js";
import { describeMatchupBasis, describeSpan, rankedNames, SCORE_MEANING } from "./matchups.js";
import { formatCount, formatPercent } from "./number.js";
import { describeBasis } from "./report.js";
import { describeValues, formatRuleValue, ruleColumns } from "./rule.js";
import { columnsFor, type Section, type Summary } from "./summary.js";
import { describeTarget } from "./targets.js";

const MOST_VALUES_LISTED = 8;
/** With more, as in a whole column of cells, only those that changed are shown. */
const MOST_RULES_SHOWN = 5;

export function balanceSummary(declared: Rules, balance: Balance): Summary {
  const { targets, start, solutions, closest } = balance;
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
export function describeSearch(declared: Rules, { targets, searched }: Balance): string[] {
  const columnOf = ({ rule }: Searched): string | undefined => declared[rule].cell?.column;
  const parts = searched.map((one) => {
    const valuesOf = (other: Searched): string => describeSearched(declared, other).slice(other.rule.length);
    const { length } = searched.filter(
      (other) => columnOf(other) === columnOf(one) && valuesOf(other) === valuesOf(one),
    );
    return `${columnOf(one) && length > 1 ? `${columnOf(one)} of ${length} units` : one.rule}${valuesOf(one)}`;
  });
  return [`Target: ${targets.map(describeTarget).join(", and ")}.`, `Searched: ${[...new Set(parts)].join("; ")}.`];
}

/** The line that leads a search's solutions, or its nearest miss. */
export function describeSolutions(balance: Balance): string {
  const { start, solutions, closest, stopped } = balance;
  if (closest.matchups) return describeRosterBalance(balance, closest.matchups);
  if (isBalanceUnsettled(balance))
    return "Not settled: the best play is out of reach, and may yet meet the target. Its stand-in came closest with:";
  if (solutions.length === 0)
    return stopped ? "No solution yet. The closest so far:" : "No solution. The closest found:";
  const isUnchanged = Object.keys(start).every((name) => closest.rules[name] === start[name]);
  const count = formatCount(solutions.length, "solution");
  if (isUnchanged) return `${count}. The rules already meet the target:`;
  return solutions.length === 1 ? `${count}:` : `${count}, the smallest change first:`;
}

/** Whether the nearest miss is a stand-in's, where the best play might not miss. */
export function isBalanceUnsettled({ solutions, closest, targets }: Balance): boolean {
  return solutions.length === 0 && !closest.matchups && targets.some((target) => isUnsettled(closest, target));
}

function rosterSummary(declared: Rules, balance: Balance, after: Matchups): Summary {
  const { targets, start, closest, before = after } = balance;
  const beforeAndAfter = (heading: string, names: string[], cell: (name: string, side: number) => string): Section => {
    const { words, figures } = columnsFor(names);
    const sides = ["Before", "After"].map((title, side) => figures(title, (name) => cell(name, side)));
    return { table: [words(heading, (name) => name), ...sides] };
  };
  const seats = describeValues(declared, Object.fromEntries(after.between.map((name) => [name, closest.rules[name]])));
  const others = targets
    .filter(({ name }) => !isAboutTable(after, name))
    .map(({ name }) => `With ${seats}, ${name} is ${figureFor(closest, name)} (${closest.method}).`);
  return {
    lead: describeSolutions(balance),
    rules: Object.fromEntries(Object.keys(after.rules).map((name) => [name, start[name]])),
    basis: [...describeSearch(declared, balance), ...describeMatchupBasis(after)],
    sections: [
      beforeAndAfter("Change", rulesChanged(balance), (name, side) =>
        formatRuleValue(declared[name], [start, closest.rules][side][name]),
      ),
      beforeAndAfter("Average", rankedNames(before), (name, side) =>
        formatPercent([before, after][side].averages[name]),
      ),
      { lines: others, notes: [SCORE_MEANING] },
    ],
  };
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
