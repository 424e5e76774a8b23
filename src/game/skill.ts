// A strategy's name may end in a skill level. `best:80%` follows `best` in 80% of its decisions, and slips in the rest,
// where it chooses at random. The strategy doesn't plan for its own slips.
import { FairfightError, quote } from "../base/error.js";
import { findName, matchName } from "../base/names.js";
import { parseChance } from "../base/values.js";
import { allowedOptions, type Chooser, type Restriction } from "./decision.js";

/** Only a final `:NUMBER%` is a level, so that `C:\hero.json` has none. */
const LEVEL = /:\s*([+-]?[\d.,]+(?:e-?\d+)?\s*%)$/;

/** The name without its level. */
export function baseOf(strategy: string): string {
  return strategy.replace(LEVEL, "");
}

/** From 0 to 1, for a proper name. */
export function skillOf(strategy: string): number {
  return Number(LEVEL.exec(strategy)?.[1].slice(0, -1) ?? 100) / 100;
}

export function withSkill(base: string, skill: number): string {
  return skill === 1 ? base : `${base}:${Number((100 * skill).toPrecision(12))}%`;
}

/** The proper name of one of the `known` strategies, with its level if it has one. */
export function findStrategy(typed: string, known: readonly string[]): string {
  const text = String(typed);
  if (/\.json$/i.test(baseOf(text)) && matchName(baseOf(text), known) === undefined)
    throw new FairfightError(`The saved player ${quote(baseOf(text))} hasn't been opened here.`);
  const level = LEVEL.exec(text)?.[1] ?? 1;
  return (
    matchName(text, known) ?? withSkill(findName(baseOf(text), known, "strategy"), parseChance(level, "A skill level"))
  );
}

export function slipping(choose: Chooser, skill: number, restriction?: Restriction): Chooser {
  if (skill === 1) return choose;
  return (fight, decision, seat, rolls) =>
    rolls.ownDice.chance(skill)
      ? choose(fight, decision, seat, rolls)
      : rolls.ownDice.pick(allowedOptions(decision, seat, restriction));
}
