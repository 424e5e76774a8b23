import { FairfightError, quote } from "../base/error.js";
import { findName, matchName, unknownName } from "../base/names.js";
import type { Dice } from "../dice/dice.js";
import type { Game, Goal } from "./define-game.js";
import type { Choice, Fight } from "./fight.js";

export const BEST = "best";
export const RANDOM = "random";

/** Who makes the decisions. A strategy is `best` (the default), `random`, or one of the game's own. */
export interface PlayerOptions {
  strategy?: string;
  rival?: string;
  /** The outcome or measure that `best` aims for, in place of the game's goal. */
  maximize?: string;
  minimize?: string;
}

export interface Players {
  readonly strategy: string;
  readonly rival: string;
  readonly goal: Goal;
}

/** Makes one decision. `choices` is never empty. */
export type Chooser = (fight: Fight, choices: readonly Choice[], dice: Dice) => Choice;

export function resolvePlayers(game: Game, options: PlayerOptions = {}): Players {
  const { strategy = BEST, rival = BEST, maximize, minimize } = options;
  if (maximize !== undefined && minimize !== undefined) {
    throw new FairfightError("Give one goal: maximize or minimize, not both.");
  }
  const known = strategyNames(game);
  const askedGoal = maximize !== undefined ? { maximize } : minimize !== undefined ? { minimize } : undefined;
  return {
    strategy: findName(strategy, known, "strategy"),
    rival: findName(rival, known, "strategy"),
    goal: askedGoal ?? game.goal ?? { maximize: game.outcomes[0] },
  };
}

export function strategyNames(game: Game): string[] {
  return [BEST, RANDOM, ...Object.keys(game.strategies)];
}

/** The chooser that plays a strategy. `best` has none: it must be solved first. */
export function chooserFor(game: Game, name: string): Chooser | undefined {
  if (name === BEST) return undefined;
  if (name === RANDOM) return (_fight, choices, dice) => dice.pick(choices);
  const strategy = game.strategies[name];
  return (fight, choices, dice) => {
    const choice = strategy(fight, dice);
    if (choices.includes(choice)) return choice;
    const message = `The strategy ${quote(name)} made the illegal choice ${quote(choice)}.`;
    const trace = { source: String(strategy), stack: game.definedAt };
    throw new FairfightError(`${message}\nThe open choices were: ${choices.map(quote).join(", ")}.`, { trace });
  };
}

export function goalName(goal: Goal): string {
  return "maximize" in goal ? goal.maximize : goal.minimize;
}

/** The goal under its proper name. A game's measures are known only once it has been run. */
export function resolveGoal(game: Game, goal: Goal, measures: readonly string[]): Goal {
  const known = [...new Set([...game.outcomes, ...measures])];
  const name = matchName(goalName(goal), known);
  if (name !== undefined) return "maximize" in goal ? { maximize: name } : { minimize: name };
  const isGamesOwn = game.goal !== undefined && goalName(game.goal) === goalName(goal);
  const trace = { source: `${Object.keys(goal)[0]}: ${quote(goalName(goal))}`, stack: game.definedAt };
  throw unknownName(goalName(goal), known, "goal", isGamesOwn ? trace : undefined);
}

/** The part of a report that says who chose, and for what. It names only the sides that had decisions. */
export function describePlayers(
  { strategy, rival, goal }: Players,
  { playerChose, rivalChose }: { playerChose: boolean; rivalChose: boolean },
): Partial<Players> {
  const isOptimized = (playerChose && strategy === BEST) || (rivalChose && rival === BEST);
  return { ...(playerChose && { strategy }), ...(rivalChose && { rival }), ...(isOptimized && { goal }) };
}
