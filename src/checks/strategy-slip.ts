import { FairfightError, quote } from "../base/error.js";
import { SeededDice } from "../dice/seeded-dice.js";
import type { Table } from "./trial.js";

/** A function's second parameter: its name, or the pattern that takes it apart. */
const SECOND_PARAMETER = /^[^(]*\(\s*(?:[\w$]+|\{[^{}]*\})\s*,\s*(?:(?<name>[\w$]+)|\{(?<pattern>[^{}]*)\})/;

/** `(fight, rules) => …` is an easy guess, and every rule that it read would be undefined. */
export function rejectRulesReadFromDice({ game, players }: Table): void {
  for (const strategy of [players.strategy, players.rival].filter((name) => Object.hasOwn(game.strategies, name))) {
    const source = String(game.strategies[strategy]);
    const { name, pattern = "" } = SECOND_PARAMETER.exec(source)?.groups ?? {};
    const reads = [...source.matchAll(/(?<![\w$.])([\w$]+)\.([\w$]+)/g)].filter(([, owner]) => owner === name);
    const names = [...reads.map(([, , property]) => property), ...(pattern.match(/[\w$]+/g) ?? [])];
    const rule = names.find((one) => Object.hasOwn(game.rules, one) && !(one in SeededDice.prototype));
    if (rule === undefined) continue;
    throw new FairfightError(
      `The strategy ${quote(strategy)} reads ${rule} from its second argument, which is the dice and not the rules.\n` +
        `Keep the rules in a field of the fight, and read fight.rules.${rule}.`,
      { trace: { source, stack: game.definedAt } },
    );
  }
}
