import { FairfightError, quote } from "../base/error.js";
import { findName, matchName, unknownName } from "../base/names.js";
import { SeededDice } from "../dice/seeded-dice.js";
import { keepingCells } from "../rules/fight-rules.js";
import { type Chooser, type Restriction, restricted, type Seats, SIDES, type Side } from "./decision.js";
import type { Game } from "./define-game.js";
import { runGameCode } from "./game-fault.js";
import { type Goal, goalName, goalScores } from "./goal.js";
import { startFight } from "./referee.js";
import type { Report } from "./report.js";
import { mergeRules } from "./resolve-rules.js";

export const BEST = "best";
export const LEARNED = "learned";
export const RANDOM = "random";

/** Who makes the decisions. A strategy is `best` (the default), `learned`, `random`, or one of the game's own. */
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
  /** No goal was stated, and with so many outcomes a rival may stand for several opponents. */
  readonly isGoalInDoubt?: true;
  readonly restriction?: Restriction;
  /** The source of the player's strategy, where `explain` wrote it. */
  readonly code?: string;
}

/** Which decisions came up in some games. */
export interface Choosing {
  playerChose: boolean;
  rivalChose: boolean;
  isSimultaneous: boolean;
}

export function resolvePlayers(game: Game, options: PlayerOptions = {}): Players {
  const { strategy = BEST, rival = BEST, maximize, minimize } = options;
  if (maximize !== undefined && minimize !== undefined) {
    throw new FairfightError("Give one goal: maximize or minimize, not both.");
  }
  const known = strategyNames(game);
  const askedGoal = maximize !== undefined ? { maximize } : minimize !== undefined ? { minimize } : undefined;
  const goal = askedGoal ?? game.goal;
  return {
    strategy: findName(strategy, known, "strategy"),
    rival: findName(rival, known, "strategy"),
    goal: goal ?? usualGoal(game),
    ...(goal === undefined &&
      game.outcomes.filter((outcome) => !isDraw(outcome)).length > 2 && { isGoalInDoubt: true }),
  };
}

export function strategyNames(game: Game): string[] {
  return [...new Set([BEST, LEARNED, RANDOM, ...Object.keys(game.strategies)])];
}

/** A game's own strategy may have that name, and keeps it. */
export function isLearned(game: Game, name: string): boolean {
  return name === LEARNED && !Object.hasOwn(game.strategies, name);
}

/** `best` and `learned` are worked out from the fight's fields. */
export function isWorkedOut(game: Game, name: string): boolean {
  return name === BEST || isLearned(game, name);
}

/** The sides for which the game's fights have the methods to offer a decision. */
export function sidesThatChoose(game: Game): Side[] {
  const { choices, rivalChooses, rivalChoices } = runGameCode(() =>
    keepingCells(game.rules, () => startFight(game, mergeRules(game), new SeededDice(0))),
  );
  return SIDES.filter((side) => (side === "player" ? choices : (rivalChooses ?? rivalChoices)));
}

export function strategyOf(players: Players, side: Side): string {
  return side === "player" ? players.strategy : players.rival;
}

/** Like `chooserFor`, for a side as `players` seat it. A strategy that wants what it may not take picks at random. */
export function seatedChooser(game: Game, players: Players, side: Side): Chooser | undefined {
  const { strategy, rival, restriction, code } = players;
  if (side === "rival") return chooserFor(game, rival, side);
  const strategies = code === undefined ? game.strategies : { [strategy]: new Function(`return ${code}`)() };
  const choose = chooserFor({ ...game, strategies }, strategy, side);
  if (choose === undefined || restriction === undefined) return choose;
  return (fight, decision, rolls) => {
    const choice = choose(fight, decision, rolls);
    const allowed = restricted(decision, restriction);
    return allowed.player.includes(choice) ? choice : AT_RANDOM.player(fight, allowed, rolls);
  };
}

/** The chooser that plays a strategy for a side. `best` and `learned` have none: they must be worked out first. */
export function chooserFor(game: Game, name: string, side: Side): Chooser | undefined {
  if (isWorkedOut(game, name)) return undefined;
  if (name === RANDOM) return AT_RANDOM[side];
  const strategy = game.strategies[name];
  return (fight, decision, { dice }) => {
    const choices = decision[side];
    const choice = strategy(fight, dice, { side, choices });
    if (choices.includes(choice)) return choice;
    const message = `The strategy ${quote(name)} made the illegal choice ${quote(choice)}.`;
    const trace = { source: String(strategy), stack: game.definedAt };
    throw new FairfightError(`${message}\nThe open choices were: ${choices.map(quote).join(", ")}.`, { trace });
  };
}

export const AT_RANDOM: Seats = {
  player: (_fight, { player }, { dice }) => dice.pick(player),
  rival: (_fight, { rival }, { dice }) => dice.pick(rival),
};

/** The goal under its proper name. A game's measures are known only once it has been run. */
export function resolveGoal(game: Game, goal: Goal, measures: readonly string[]): Goal {
  if (goalScores(goal) !== undefined) return goal;
  const known = [...new Set([...game.outcomes, ...measures])];
  const name = matchName(goalName(goal), known);
  if (name !== undefined) return "maximize" in goal ? { maximize: name } : { minimize: name };
  const isGamesOwn = game.goal !== undefined && goalName(game.goal) === goalName(goal);
  const trace = { source: `${Object.keys(goal)[0]}: ${quote(goalName(goal))}`, stack: game.definedAt };
  throw unknownName(goalName(goal), known, "goal", isGamesOwn ? trace : undefined);
}

/** The part of a report that says who chose, and for what. It names only the sides that had decisions. */
export function describePlayers(
  game: Game,
  { strategy, rival, goal }: Players,
  { playerChose, rivalChose, isSimultaneous }: Choosing,
): Pick<Report, "strategy" | "rival" | "goal" | "isSimultaneous" | "assumes"> {
  const isOptimized = [playerChose && strategy, rivalChose && rival].some((name) => name === BEST || name === LEARNED);
  const statesGoal = isOptimized || goalScores(goal) !== undefined;
  return {
    ...(playerChose && { strategy }),
    ...(rivalChose && { rival, isSimultaneous }),
    ...(statesGoal && { goal }),
    ...(isOptimized && game.faceUp === undefined && { assumes: "This assumes that everyone sees every field." }),
  };
}

/** The first outcome. A rival who only opposed that would be as glad of a draw as of a win, so a draw scores a half. */
function usualGoal(game: Game): Goal {
  const [first, ...others] = game.outcomes;
  const draws = others.filter(isDraw);
  if (draws.length === 0 || !sidesThatChoose(game).includes("rival")) return { maximize: first };
  return { maximize: Object.fromEntries([[first, 1], ...draws.map((draw) => [draw, 0.5])]) };
}

function isDraw(outcome: string): boolean {
  return matchName(outcome, ["draw", "tie"]) !== undefined;
}
