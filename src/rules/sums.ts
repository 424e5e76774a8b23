// Chances that share out one whole, as a game's `sums` declares them. None of them can move alone.
import { quote } from "../base/error.js";
import { unknownName } from "../base/names.js";
import type { Rules, RuleValues } from "./rule.js";

/** The parts of a game that say which chances add up to 100%. */
export interface Summed {
  readonly rules: Rules;
  readonly sums?: readonly (readonly string[])[];
}

/** Three chances such as 0.7, 0.2 and 0.1 don't sum to exactly 1 in floating point. */
const ROUNDING = 1e-9;
const DUST = 1e-12;
const LARGEST_DENOMINATOR = 100;

/**
 * `values` with the `changes` made, and every group that they touch adding up to 100% again: its other chances share
 * the rest in their old proportions. Where the changes can't all hold, the earlier ones win.
 */
export function shareOut({ rules, sums = [] }: Summed, values: RuleValues, changes: RuleValues): RuleValues {
  const shared = { ...values, ...changes };
  for (const group of sums) {
    const changed = Object.keys(changes).filter((name) => group.includes(name));
    if (changed.length === 0) continue;
    // The largest comes last, to take up the rounding.
    const others = group
      .filter((name) => !changed.includes(name))
      .sort((a, b) => Number(values[a]) - Number(values[b]));
    const waiting = [...changed, ...others];
    let rest = 1;
    for (const name of [...waiting]) {
      const weight = total(waiting, (one) => values[one]);
      const share = rest * (weight > 0 ? Number(values[name]) / weight : 1 / waiting.length);
      const wanted = changes[name] ?? (tidy(share) === values[name] ? values[name] : share.toPrecision(3));
      waiting.shift();
      const least = Math.max(rules[name].min ?? 0, rest - total(waiting, (one) => rules[one].max ?? 1));
      const most = Math.min(rules[name].max ?? 1, rest - total(waiting, (one) => rules[one].min ?? 0));
      const [value, fitted] = [Number(wanted), Math.max(least, Math.min(most, Number(wanted)))];
      shared[name] = Math.abs(fitted - value) < DUST ? value : tidy(fitted);
      rest = tidy(rest - fitted);
    }
  }
  return shared;
}

/** Why these values are refused, if a group of them doesn't add up. */
export function objectToSums({ sums = [] }: Summed, values: RuleValues): string | undefined {
  const sumOf = (group: readonly string[]): number => total(group, (name) => values[name]);
  const group = sums.find((one) => Math.abs(sumOf(one) - 1) > ROUNDING);
  if (group === undefined) return undefined;
  const terms = group.map((name) => percent(Number(values[name]))).join(" + ");
  const example = group.map((name) => `${name}=1/${group.length}`).join(" ");
  return (
    `${group.slice(0, -1).join(", ")} and ${group.at(-1)} must sum to 100%, but ${terms} is ${percent(sumOf(group))}.\n` +
    `Set ${group.length === 2 ? "both" : "them all"}, as in ${example}.`
  );
}

/** What is wrong with a game's `sums`, if anything. */
export function findFaultInSums(game: Summed): string | undefined {
  const { rules, sums = [] } = game;
  if (!Array.isArray(sums) || !sums.every((group) => Array.isArray(group) && group.length >= 2)) {
    return 'sums must list groups of two or more chances, as in sums: [["high", "medium", "low"]].';
  }
  const names: string[] = sums.flat();
  for (const [index, name] of names.entries()) {
    if (!Object.hasOwn(rules, name)) return `in sums: ${unknownName(name, Object.keys(rules), "rule").message}`;
    if (rules[name].kind !== "chance") return `${quote(name)} is in sums, so declare it with rule.chance.`;
    if (names.indexOf(name) !== index) return `${quote(name)} is in sums twice. A chance can be part of one sum only.`;
  }
  return objectToSums(game, Object.fromEntries(names.map((name) => [name, rules[name].value])))?.split("\n")[0];
}

function total(names: readonly string[], amountOf: (name: string) => unknown): number {
  return names.reduce((sum, name) => sum + Number(amountOf(name)), 0);
}

/** Takes off the dust that subtraction leaves on 0.3 or 1/6. */
function tidy(chance: number): number {
  for (let parts = 1; parts <= LARGEST_DENOMINATOR; parts++) {
    const fraction = Math.abs(Math.round(chance * parts)) / parts;
    if (Math.abs(fraction - chance) < DUST) return fraction;
  }
  return Number(chance.toFixed(12));
}

/** With two decimals, a sum that just misses would read "100.00%". */
function percent(chance: number): string {
  return `${Number((100 * chance).toFixed(7))}%`;
}
