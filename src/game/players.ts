import { FairfightError, quote } from "../base/error.js";
import { findName, matchName, unknownName } from "../base/names.js";
import type { Policy } from "../chain/policy.js";
import { SeededDice } from "../dice/seeded-dice.js";
import { keepingCells } from "../rules/fight-rules.js";
import type { RuleValues } from "../rules/rule.js";
import {
  allowedOptions,
  type Chooser,
  type Decision,
  FIRST_NAMED,
  type FixedSeats,
  PLAYER,
  type Restriction,
  RIVAL,
  type Seat,
  type Seats,
} from "./decision.js";
import type { Game } from "./define-game.js";
import type { Fight } from "./fight.js";
import { runGameCode } from "./game-fault.js";
import { type Goal, goalName, goalScores, isDraw } from "./goal.js";
import { startFight } from "./referee.js";
import type { Report } from "./report.js";
import { mergeRules } from "./resolve-rules.js";
import { checkPlayer, type SavedPlayer } from "./saved-player.js";
import { goalOfSeat, seatsIn, seatsOf } from "./seats.js";
import { baseOf, findStrategy, skillOf, slipping } from "./skill.js";

export const BEST = "best";
export const LEARNED = "learned";
export const RANDOM = "random";

/**
 * Who makes the decisions. A strategy is `best` (the default), `learned`, `random`, or one of the game's own. It may end
 * in a skill level, as in `best:80%`.
 */
export interface PlayerOptions {
  /** With `toMove()`, for every seat that `strategies` leaves out. */
  strategy?: string;
  rival?: string;
  /** By the seat's name. */
  strategies?: Readonly<Record<string, string>>;
  /** Players from `train`, each under a name that ends in `.json` and then goes wherever a strategy's does. */
  savedPlayers?: Readonly<Record<string, unknown>>;
  /** The outcome or measure that `best` aims for, in place of the game's goal. */
  maximize?: string;
  minimize?: string;
}

export interface Players {
  readonly strategy: string;
  readonly rival: string;
  /** By name, the seats of `toMove()` that don't follow `strategy`. */
  readonly strategies?: Readonly<Record<string, string>>;
  /** The player's. For any seat's, see `goalOfSeat`. */
  readonly goal: Goal;
  /** The goal was asked for, in place of the game's, so every seat of `toMove()` plays for it. */
  readonly isGoalForAll?: true;
  /** No goal was stated, and with so many outcomes a rival may stand for several opponents. */
  readonly isGoalInDoubt?: true;
  /** The rival was given a strategy unlike the player's, which is a slip if the game turns out to have `toMove()`. */
  readonly isRivalNamed?: true;
  readonly restriction?: Restriction;
  /** The source of one seat's strategy, where `explain` wrote it. */
  readonly code?: { readonly seat: Seat; readonly text: string };
  /** What a `best` with a skill level follows. Until this has been solved, its seat is open, as any `best`'s is. */
  readonly bestPlay?: Policy;
  /** By name. */
  readonly saved?: Readonly<Record<string, SavedPlayer>>;
}

/** Which decisions came up in some games. */
export interface Choosing {
  /** By seat: whether it had one, or `toMove()` named it. */
  chose: boolean[];
  isSimultaneous: boolean;
  hasView: boolean;
}

export function noteDecision(choosing: Choosing, { options, isSecret, hasView }: Decision): void {
  for (let seat = 0; seat < options.length; seat++) choosing.chose[seat] ||= options[seat].length > 0;
  choosing.isSimultaneous ||= isSecret;
  choosing.hasView ||= hasView;
}

export function resolvePlayers(game: Game, options: PlayerOptions = {}): Players {
  const saved = checkSaved(game, options.savedPlayers);
  const known = [...strategyNames(game), ...Object.keys(saved)];
  const { strategies, ...sides } = resolveSeating(game, known, options.strategies);
  const { strategy = BEST, rival = BEST, maximize, minimize } = { ...options, ...sides };
  if (maximize !== undefined && minimize !== undefined) {
    throw new FairfightError("Give one goal: maximize or minimize, not both.");
  }
  const askedGoal = maximize !== undefined ? { maximize } : minimize !== undefined ? { minimize } : undefined;
  const goal = askedGoal ?? game.goal;
  return {
    strategy: findStrategy(strategy, known),
    rival: findStrategy(rival, known),
    ...(strategies && { strategies }),
    ...(Object.keys(saved).length > 0 && { saved }),
    goal: goal ?? usualGoal(game),
    ...(rival !== BEST && rival !== strategy && { isRivalNamed: true }),
    ...(askedGoal && { isGoalForAll: true }),
    ...(goal === undefined &&
      game.outcomes.filter((outcome) => !isDraw(outcome)).length > 2 && { isGoalInDoubt: true }),
  };
}

function checkSaved(game: Game, given: PlayerOptions["savedPlayers"] = {}): Record<string, SavedPlayer> {
  const misnamed = Object.keys(given).find((name) => !isSaved(game, name));
  if (misnamed !== undefined) {
    throw new FairfightError(
      `Give saved players by names that end in .json, as in savedPlayers: { "hero.json": hero }.`,
    );
  }
  return Object.fromEntries(Object.entries(given).map(([name, player]) => [name, checkPlayer(player, name)]));
}

/** Sorts the strategies that were given by seat into the sides' and those of `toMove()`'s seats. */
function resolveSeating(game: Game, known: readonly string[], given: PlayerOptions["strategies"] = {}): PlayerOptions {
  if (typeof given !== "object" || given === null || Array.isArray(given)) {
    throw new FairfightError('Give strategies by seat, as in strategies: { red: "random" }.');
  }
  const entries = Object.entries(given).filter(([, name]) => name !== undefined);
  if (entries.length === 0 && game.goals === undefined) return {};
  const isNamed = namedSeats(game).length > 0;
  if (game.goals !== undefined && !isNamed) {
    const message =
      "goals is for the seats of toMove(), and the fight has no toMove() or no choices().\nAdd them, or write goal.";
    throw new FairfightError(message, { trace: { source: "goals:", stack: game.definedAt } });
  }
  const seats = isNamed ? game.seatNames.slice(FIRST_NAMED) : game.seatNames.slice(0, FIRST_NAMED);
  const strategies = Object.fromEntries(
    entries.map(([seat, name]) => [findName(seat, seats, "seat"), findStrategy(name, known)]),
  );
  const { player, rival } = strategies;
  if (!isNamed) return { ...(player && { strategy: player }), ...(rival && { rival }) };
  return entries.length === 0 ? {} : { strategies };
}

/** The seat that a person has asked for, if they have. */
export function resolveSeat(game: Game, name: string | undefined): Seat | undefined {
  if (name === undefined) return undefined;
  const seats = seatsThatChoose(game);
  if (seats.length === 0) throw new FairfightError(`${game.name} has no decisions, so it has no seat to take.`);
  const names = seats.map((seat) => game.seatNames[seat]);
  return seats[names.indexOf(findName(name, names, "seat"))];
}

/** The same players, but for one seat's strategy. */
export function withStrategy(game: Game, players: Players, seat: Seat, name: string): Players {
  if (strategiesOf(game, players)[seat] === name) return players;
  if (seat < FIRST_NAMED) return { ...players, [seat === PLAYER ? "strategy" : "rival"]: name };
  return { ...players, strategies: { ...players.strategies, [game.seatNames[seat]]: name } };
}

/** The same players, with every seat's strategy changed. */
export function mapStrategies(players: Players, change: (name: string) => string): Players {
  const { strategy, rival, strategies } = players;
  const bySeat = strategies && Object.entries(strategies).map(([seat, name]) => [seat, change(name)]);
  return {
    ...players,
    strategy: change(strategy),
    rival: change(rival),
    ...(bySeat && { strategies: Object.fromEntries(bySeat) }),
  };
}

/** The strategies that a report's seats followed, each once. */
export function strategiesIn({
  strategy,
  rival,
  strategies = {},
}: Pick<Report, "strategy" | "rival" | "strategies">): string[] {
  return [...new Set([strategy, rival, ...Object.values(strategies)])].filter((name) => name !== undefined);
}

export function strategyNames(game: Game): string[] {
  return [...new Set([BEST, LEARNED, RANDOM, ...Object.keys(game.strategies)])];
}

/** A game's own strategy may have that name, and keeps it. */
export function isLearned(game: Game, name: string): boolean {
  return baseOf(name) === LEARNED && !Object.hasOwn(game.strategies, LEARNED);
}

export function isSaved(game: Game, name: string): boolean {
  return /\.json$/i.test(baseOf(name)) && !Object.hasOwn(game.strategies, baseOf(name));
}

export function isSlippingBest(name: string): boolean {
  return name !== BEST && baseOf(name) === BEST;
}

/** `best`, `learned` and saved players are worked out from the fight's fields. */
export function isWorkedOut(game: Game, name: string): boolean {
  return baseOf(name) === BEST || isLearned(game, name) || isSaved(game, name);
}

/** The seats that may decide, by a fight under the default rules. */
export function seatsThatChoose(game: Game): Seat[] {
  return seatsOf(game, anyFight(game, mergeRules(game)));
}

/** The names that the game's `toMove()` may give, if it has one. */
export function namedSeats(game: Game): string[] {
  return seatsThatChoose(game).flatMap((seat) => (seat >= FIRST_NAMED ? game.seatNames[seat] : []));
}

export function hasView(game: Game, rules: RuleValues): boolean {
  return typeof anyFight(game, rules).view === "function";
}

function anyFight(game: Game, rules: RuleValues): Fight {
  return runGameCode(() => keepingCells(game.rules, () => startFight(game, rules, new SeededDice(0))));
}

/** By seat, whether or not it ever decides. */
export function strategiesOf({ seatNames }: Game, { strategy, rival, strategies = {} }: Players): string[] {
  const named = seatNames
    .slice(FIRST_NAMED)
    .map((name) => (Object.hasOwn(strategies, name) ? strategies[name] : strategy));
  return [strategy, rival, ...named];
}

/** The choosers of the seats that need no solving or learning. One that wants what it may not take picks at random. */
export function fixedSeats(game: Game, players: Players): FixedSeats {
  const { restriction, code } = players;
  return strategiesOf(game, players).map((name, seat) => {
    const isWritten = seat === code?.seat;
    const choose = chooserFor(
      isWritten ? { ...game, strategies: { [name]: new Function(`return ${code.text}`)() } } : game,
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
  if (name !== baseOf(name) && !Object.hasOwn(game.strategies, name))
    return slipping(chooserFor(game, baseOf(name)) as Chooser, skillOf(name));
  const strategy = game.strategies[name];
  return (fight, { options }, seat, { dice }) => {
    const choices = options[seat];
    const choice = strategy(fight, dice, { side: game.seatNames[seat], choices });
    if (choices.includes(choice)) return choice;
    const message = `The strategy ${quote(name)} made the illegal choice ${quote(choice)}.`;
    const trace = { source: String(strategy), stack: game.definedAt };
    throw new FairfightError(`${message}\nThe open choices were: ${choices.map(quote).join(", ")}.`, { trace });
  };
}

export const atRandom: Chooser = (_fight, { options }, seat, { dice }) => dice.pick(options[seat]);

export function allAtRandom({ seatNames }: Game): Seats {
  return seatNames.map(() => atRandom);
}

/** The goal under its proper name. A game's measures are known only once it has been run. */
export function resolveGoal(game: Game, goal: Goal, measures: readonly string[]): Goal {
  if (goalScores(goal) !== undefined) return goal;
  const known = [...new Set([...game.outcomes, ...measures])];
  const name = matchName(goalName(goal), known);
  if (name !== undefined) return "maximize" in goal ? { maximize: name } : { minimize: name };
  const isGamesOwn = [game.goal, ...Object.values(game.goals ?? {})].some(
    (own) => own && goalName(own) === goalName(goal),
  );
  const trace = { source: `${Object.keys(goal)[0]}: ${quote(goalName(goal))}`, stack: game.definedAt };
  throw unknownName(goalName(goal), known, "goal", isGamesOwn ? trace : undefined);
}

/** The part of a report that says who chose, and for what. It names only the sides that had decisions. */
export function describePlayers(
  game: Game,
  players: Players,
  { chose, isSimultaneous, hasView: isHidden }: Choosing,
  measures: readonly string[],
): Pick<Report, "strategy" | "rival" | "strategies" | "goal" | "goals" | "isSimultaneous" | "hasView" | "assumes"> {
  const { strategy, rival } = players;
  const goal = resolveGoal(game, players.goal, measures);
  const [names, seated] = [strategiesOf(game, players), seatsIn(chose)];
  const optimized = seated.filter((seat) => isWorkedOut(game, names[seat]));
  const isOptimized = optimized.length > 0;
  const isAuthored = seated.some((seat) => Object.hasOwn(game.strategies, baseOf(names[seat])));
  const assumes = isHidden ? isAuthored && MAY_PEEK : isOptimized && game.faceUp === undefined && SEES_ALL;
  const sight = { ...(isHidden && { hasView: true as const }), ...(assumes && { assumes }) };
  if (seated.some((seat) => seat >= FIRST_NAMED)) {
    if (players.isRivalNamed) {
      const example = `${game.seatNames[seated.at(-1) ?? FIRST_NAMED]}=${rival}`;
      throw new FairfightError(`A game with toMove() has no rival. Name the seat, as in --strategy ${example}.`);
    }
    const bySeat = <Value>(seats: Seat[], of: (seat: Seat) => Value): Record<string, Value> =>
      Object.fromEntries(seats.map((seat) => [game.seatNames[seat], of(seat)]));
    return {
      strategies: bySeat(seated, (seat) => names[seat]),
      ...(isOptimized && {
        goals: bySeat(optimized, (seat) => resolveGoal(game, goalOfSeat(game, players, seat, seated), measures)),
      }),
      ...sight,
    };
  }
  const statesGoal = isOptimized || goalScores(goal) !== undefined;
  return {
    ...(chose[PLAYER] && { strategy }),
    ...(chose[RIVAL] && { rival, isSimultaneous }),
    ...(statesGoal && { goal }),
    ...sight,
  };
}

const SEES_ALL = "This assumes that everyone sees every field.";
const MAY_PEEK = "The game's own strategies are its author's code, and can read every field, hidden or not.";

/** The first outcome. A rival who only opposed that would be as glad of a draw as of a win, so a draw scores a half. */
function usualGoal(game: Game): Goal {
  const [first, ...others] = game.outcomes;
  const draws = others.filter(isDraw);
  if (draws.length === 0 || !seatsThatChoose(game).includes(RIVAL)) return { maximize: first };
  return { maximize: Object.fromEntries([[first, 1], ...draws.map((draw) => [draw, 0.5])]) };
}
