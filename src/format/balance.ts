import type { Rules, RuleValue } from "../rules/rule.js";
import type { Balance } from "../studies/balance.js";
import type { Searched } from "../studies/rule-space.js";
import { formatCount } from "./number.js";
import { formatRuleValue } from "./rule.js";

const MOST_VALUES_LISTED = 8;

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
export function rulesShown({ start, searched, solutions, closest }: Balance): string[] {
  const changed = Object.keys(start).filter((name) =>
    [closest, ...solutions].some(({ rules }) => rules[name] !== start[name]),
  );
  return [...new Set([...searched.map(({ rule }) => rule), ...changed])];
}
