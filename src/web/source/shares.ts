// Chances that share out one whole, such as the duel's three heights. No slider of theirs can move alone.
import type { Game } from "../../game/define-game.js";
import { checkRules, mergeRules } from "../../game/resolve-rules.js";
import type { RuleValues } from "../../rules/rule.js";

const ROUNDING = 1e-9;

/** Runs of chances that sum to 100%, where the game's `check` objects to halving one but not to sharing it out. */
export function findShares(game: Game): string[][] {
  const defaults = mergeRules(game);
  const chances = Object.keys(game.rules).filter((name) => game.rules[name].kind === "chance");
  const allows = (changes: RuleValues): boolean => checkRules(game, { ...defaults, ...changes }) === undefined;
  const groups: string[][] = [];
  for (let first = 0; first < chances.length; first++) {
    const runs = chances.slice(first + 1).map((_, index) => chances.slice(first, first + index + 2));
    const group = runs.findLast((run) => {
      if (Math.abs(sum(run, defaults) - 1) > ROUNDING) return false;
      return run.every((name) => {
        const moved = Number(defaults[name]) / 2 || 0.5;
        return !allows({ [name]: moved }) && allows(shareOut(run, defaults, name, moved));
      });
    });
    if (group === undefined) continue;
    groups.push(group);
    first += group.length - 1;
  }
  return groups;
}

/** Sets one chance of a group. The others share the rest in their old proportions, in whole percentages if they can. */
export function shareOut(group: readonly string[], values: RuleValues, name: string, value: number): RuleValues {
  const shared: Record<string, number> = { [name]: value };
  let others = group.filter((other) => other !== name);
  let rest = 1 - value;
  for (const other of others) {
    const total = sum(others, values);
    const share = rest * (total > 0 ? Number(values[other]) / total : 1 / others.length);
    others = others.slice(1);
    const rounded = others.length > 0 ? Math.min(rest, Math.round(share * 100) / 100) : rest;
    shared[other] = Math.max(0, Number(rounded.toFixed(12)));
    rest -= shared[other];
  }
  return shared;
}

function sum(names: readonly string[], values: RuleValues): number {
  return names.reduce((total, name) => total + Number(values[name]), 0);
}
