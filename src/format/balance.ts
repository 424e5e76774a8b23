import type { Rules, RuleValue } from "../rules/rule.js";
import type { Balance } from "../studies/balance.js";
import type { Matchups } from "../studies/matchups.js";
import type { Searched } from "../studies/rule-space.js";
import { describeSpan } from "./matchups.js";
import { formatCount } from "./number.js";
import { formatRuleValue } from "./rule.js";

const MOST_VALUES_LISTED = 8;
/** With more, as in a whole column of cells, only those that changed are shown. */
const MOST_RULES_SHOWN = 5;

/** All that was searched. The cells of a column are counted: "hp of 6 units from 4 to 90". */
export function describeSearches(declared: Rules, searched: Searched[]): string {
  const columnOf = ({ rule }: Searched): string | undefined => declared[rule].cell?.column;
  const parts = searched.map((one) => {
    const valuesOf = (other: Searched): string => describeSearched(declared, other).slice(other.rule.length);
    const { length } = searched.filter(
      (other) => columnOf(other) === columnOf(one) && valuesOf(other) === valuesOf(one),
    );
    return `${columnOf(one) && length > 1 ? `${columnOf(one)} of ${length} units` : one.rule}${valuesOf(one)}`;
  });
  return [...new Set(parts)].join("; ");
}

/** The sentence that leads the balancing of a whole roster. `after` is the closest's table. */
export function describeRosterBalance(balance: Balance, after: Matchups): string {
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
export function describeSearched(declared: Rules, { rule, range, values = [], grid }: Searched): string {
  const show = (value: RuleValue): string => formatRuleValue(declared[rule], value);
  const isListed = range === undefined && (values.length <= MOST_VALUES_LISTED || declared[rule].kind === "oneOf");
  if (isListed) return `${rule} among ${values.map(show).join(", ")}`;
  const span = `${rule} from ${show(range?.low ?? values[0])} to ${show(range?.high ?? values[values.length - 1])}`;
  return grid === undefined ? span : `${span}, on a grid of ${formatCount(grid.length, "value")}`;
}

/** The line that leads a search's solutions, or its nearest miss. */
export function describeSolutions({ start, solutions, closest, stopped }: Balance): string {
  if (solutions.length === 0)
    return stopped ? "No solution yet. The closest so far:" : "No solution. The closest found:";
  const isUnchanged = Object.keys(start).every((name) => closest.rules[name] === start[name]);
  const count = formatCount(solutions.length, "solution");
  if (isUnchanged) return `${count}. The rules already meet the target:`;
  return solutions.length === 1 ? `${count}:` : `${count}, the smallest change first:`;
}

/** The rules that were searched, and any that made up for them in a sum. */
export function rulesShown(balance: Balance): string[] {
  const changed = rulesChanged(balance);
  const searched = balance.searched.length > MOST_RULES_SHOWN && changed.length > 0 ? [] : balance.searched;
  return [...new Set([...searched.map(({ rule }) => rule), ...changed])];
}

export function rulesChanged({ start, solutions, closest }: Balance): string[] {
  return Object.keys(start).filter((name) => [closest, ...solutions].some(({ rules }) => rules[name] !== start[name]));
}
