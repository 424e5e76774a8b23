import type { Rules, RuleValue } from "../rules/rule.js";
import type { Balance, Searched } from "../studies/balance.js";
import type { Target } from "../studies/targets.js";
import { formatCount } from "./number.js";
import { formatRuleValue } from "./rule.js";

const MOST_VALUES_LISTED = 8;

/** "win = 50% ± 1%", "steps from 8 to 12", "steps at most 12". */
export function describeTarget({ name, kind, value, low, high }: Target): string {
  const show = (number: number, digits = 10): string =>
    kind === "outcome" ? `${Number((number * 100).toPrecision(digits))}%` : String(Number(number.toPrecision(digits)));
  if (low === undefined) return `${name} at most ${show(Number(high))}`;
  if (high === undefined) return `${name} at least ${show(low)}`;
  if (value === undefined) return `${name} from ${show(low)} to ${show(high)}`;
  return `${name} = ${show(value, 6)} ± ${show(high - value, 3)}`;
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
