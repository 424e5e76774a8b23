import { FairfightError, quote } from "../base/error.js";
import { findName, matchName, unknownName } from "../base/names.js";
import { SeededDice } from "../dice/seeded-dice.js";
import { keepingCells } from "../rules/fight-rules.js";
import {
  allowedOptions,
  type Chooser,
  type Decision,
  type FixedSeats,
  PLAYER,
  type Restriction,
  RIVAL,
  type Seat,
  type Seats,
  SIDES,
} from "./decision.js";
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
  /** By seat. */
  chose: boolean[];
  isSimultaneous: boolean;
}

export function noteDecision(choosing: Choosing, { options, isSecret }: Decision): void {
  for (let seat = 0; seat < options.length; seat++) choosing.chose[seat] ||= options[seat].length > 0;
  choosing.isSimultaneous ||= isSecret;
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

/** The seats for which the game's fights have the methods to offer a decision. */
export function seatsThatChoose(game: Game): Seat[] {
  const { choices, rivalChooses, rivalChoices } = runGameCode(() =>
    keepingCells(game.rules, () => startFight(game, mergeRules(game), new SeededDice(0))),
  );
  return [choices, rivalChooses ?? rivalChoices].flatMap((method, seat) => (method ? [seat] : []));
}

/** By seat. */
export function strategiesOf({ strategy, rival }: Players): string[] {
  return [strategy, rival];
}

/** The choosers of the seats that need no solving or learning. One that wants what it may not take picks at random. */
export function fixedSeats(game: Game, players: Players): FixedSeats {
  const { restriction, code } = players;
  return strategiesOf(players).map((name, seat) => {
    const isWritten = seat === PLAYER && code !== undefined;
    const choose = chooserFor(
      isWritten ? { ...game, strategies: { [name]: new Function(`return ${code}`)() } } : game,
      name,
    );
    if (choose === undefined || restriction === undefined) return choose;
    return (fight, decision, _seat, rolls) => {
      const choice = choose(fight, decision, seat, rolls);
      const allowed = allowedOptions(decision, seat, restriction);
      return allowed.includes(choice) ? choice : rolls.dice.pick(allowed);
    };
  });
}

/** The chooser that plays a strategy. `best` and `learned` have none: they must be worked out first. */
export function chooserFor(game: Game, name: string): Chooser | undefined {
  if (isWorkedOut(game, name)) return undefined;
  if (name === RANDOM) return atRandom;
  const strategy = game.strategies[name];
  return (fight, { options }, seat, { dice }) => {
    const choices = options[seat];
    const choice = strategy(fight, dice, { side: SIDES[seat], choices });
    if (choices.includes(choice)) return choice;
    const message = `The strategy ${quote(name)} made the illegal choice ${quote(choice)}.`;
    const trace = { source: String(strategy), stack: game.definedAt };
    throw new FairfightError(`${message}\nThe open choices were: ${choices.map(quote).join(", ")}.`, { trace });
  };
}

export const atRandom: Chooser = (_fight, { options }, seat, { dice }) => dice.pick(options[seat]);

export const AT_RANDOM: Seats = SIDES.map(() => atRandom);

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
  players: Players,
  { chose, isSimultaneous }: Choosing,
): Pick<Report, "strategy" | "rival" | "goal" | "isSimultaneous" | "assumes"> {
  const { strategy, rival, goal } = players;
  const isOptimized = strategiesOf(players).some((name, seat) => chose[seat] && (name === BEST || name === LEARNED));
  const statesGoal = isOptimized || goalScores(goal) !== undefined;
  return {
    ...(chose[PLAYER] && { strategy }),
    ...(chose[RIVAL] && { rival, isSimultaneous }),
    ...(statesGoal && { goal }),
    ...(isOptimized && game.faceUp === undefined && { assumes: "This assumes that everyone sees every field." }),
  };
}

/** The first outcome. A rival who only opposed that would be as glad of a draw as of a win, so a draw scores a half. */
function usualGoal(game: Game): Goal {
  const [first, ...others] = game.outcomes;
  const draws = others.filter(isDraw);
  if (draws.length === 0 || !seatsThatChoose(game).includes(RIVAL)) return { maximize: first };
  return { maximize: Object.fromEntries([[first, 1], ...draws.map((draw) => [draw, 0.5])]) };
}

function isDraw(outcome: string): boolean {
  return matchName(outcome, ["draw", "tie"]) !== undefined;
}
