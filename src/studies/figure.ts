// One number out of a report: an outcome's chance or a measure's mean.

import { isNoAnswer } from "../base/error.js";
import { findName, matchName } from "../base/names.js";
import { BEST, goalName, RANDOM, resolveGoal } from "../game/players.js";
import { STEPS } from "../game/referee.js";
import type { Report } from "../game/report.js";
import type { RuleValues } from "../rules/rule.js";
import type { Study } from "./study.js";

/** Where a report has no bound, or an infinite mean, these are infinite. */
export interface Figure {
  value: number;
  low: number;
  high: number;
}

const GAMES_TO_FIND_MEASURES = 200;
const STATES_TO_FIND_MEASURES = 20_000;

export function figureOf({ outcomes, measures }: Report, name: string): Figure {
  if (Object.hasOwn(outcomes, name)) {
    const { probability, low, high } = outcomes[name];
    return { value: probability, low, high };
  }
  // A tally that no game touched is missing from the report.
  const { mean, low = mean, high = mean } = Object.hasOwn(measures, name) ? measures[name] : { mean: 0 };
  const value = mean ?? Number.POSITIVE_INFINITY;
  return {
    value,
    low: low ?? (mean === null ? value : Number.NEGATIVE_INFINITY),
    high: high ?? Number.POSITIVE_INFINITY,
  };
}

/** Infinite for what never or always happens. */
export function logOddsOf(report: Report, name: string): number {
  return Math.log(report.outcomes[name].probability) - Math.log(chanceAgainst(report, name));
}

/** The other outcomes are added up, as 1 − chance would lose 1e-77. */
export function chanceAgainst({ outcomes, endless }: Report, name: string): number {
  const others = Object.entries(outcomes).filter(([other]) => other !== name);
  return others.reduce((sum, [, { probability }]) => sum + probability, endless);
}

/**
 * The outcome or measure that `typed` means; by default, the goal. A game's measures show only when it runs, so
 * this plays a few games at each of `points` until the name turns up.
 */
export async function findFigure(
  study: Study,
  typed: string | undefined,
  points: readonly RuleValues[],
): Promise<string> {
  const wanted = typed ?? goalName(study.question.players.goal);
  const known = new Set([...study.game.outcomes, STEPS]);
  for (const rules of points) {
    if (matchName(wanted, [...known]) !== undefined) break;
    if (study.objection(rules) === undefined) for (const name of await measuresAt(study, rules)) known.add(name);
  }
  if (typed === undefined) return goalName(resolveGoal(study.game, study.question.players.goal, [...known]));
  return findName(wanted, [...known], "outcome or measure");
}

async function measuresAt({ question }: Study, rules: RuleValues): Promise<string[]> {
  const { runner, seed, budget, watch } = question;
  const playable = (name: string): string => (name === BEST ? RANDOM : name);
  const { strategy, rival, goal } = question.players;
  const players = { strategy: playable(strategy), rival: playable(rival), goal };
  const { signal } = watch;
  try {
    const block = { seed, firstGame: 0, games: GAMES_TO_FIND_MEASURES };
    const { sample } = await runner.run({ kind: "simulate", rules, players, block }, { signal });
    return [...(sample?.tallies.keys() ?? []), ...(sample?.measures.keys() ?? [])];
  } catch (error) {
    if (!isNoAnswer(error)) throw error;
    // The fight can go on for ever, which only the exact engine can cope with.
    const small = { ...budget, maxStates: STATES_TO_FIND_MEASURES };
    const { looseReport, report = looseReport } = await runner.run(
      { kind: "solve", rules, players, budget: small },
      { signal },
    );
    return Object.keys(report?.measures ?? {});
  }
}
