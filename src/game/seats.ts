// Who sits at a game's table, and what each seat plays for.
import { matchName } from "../base/names.js";
import { FIRST_NAMED, RIVAL, type Seat, SIDES } from "./decision.js";
import type { Game } from "./define-game.js";
import type { Fight } from "./fight.js";
import { type Goal, goalName, goalScores, isDraw } from "./goal.js";
import type { Players } from "./players.js";

/** The seats that have one aim. */
export interface Team {
  readonly seats: readonly Seat[];
  readonly goal: Goal;
}

type Aims = Pick<Players, "goal" | "isGoalForAll">;

/** A seat of `toMove()` needs something to play for, so it is named for an outcome or in `goals`. */
export function seatNamesOf({ outcomes, goals = {} }: Pick<Game, "outcomes" | "goals">): string[] {
  return [...SIDES, ...new Set([...outcomes.filter((outcome) => !isDraw(outcome)), ...Object.keys(goals)])];
}

/** The seats for which a fight has the methods to offer a decision. With `toMove()`, all that it may name. */
export function seatsOf({ seatNames }: Game, { choices, rivalChooses, rivalChoices, toMove }: Fight): Seat[] {
  if (choices && typeof toMove === "function") return [...seatNames.keys()].slice(FIRST_NAMED);
  return [choices, rivalChooses ?? rivalChoices].flatMap((method, seat) => (method ? [seat] : []));
}

/** For a sentence: "the rival", or the name that `toMove()` gives. */
export function titleOf({ seatNames }: Game, seat: Seat): string {
  return seat < FIRST_NAMED ? `the ${seatNames[seat]}` : seatNames[seat];
}

/** The seats that had a decision, given for each whether it did. */
export function seatsIn(chose: readonly boolean[]): Seat[] {
  return chose.flatMap((hasChosen, seat) => (hasChosen ? [seat] : []));
}

/** What a seat plays for. `seated` are all that are in the game, who share a draw. */
export function goalOfSeat(game: Game, players: Aims, seat: Seat, seated: readonly Seat[]): Goal {
  const { goal, isGoalForAll } = players;
  if (seat === RIVAL) return "maximize" in goal ? { minimize: goal.maximize } : { maximize: goal.minimize };
  if (seat < FIRST_NAMED || isGoalForAll) return goal;
  const name = game.seatNames[seat];
  if (game.goals !== undefined && Object.hasOwn(game.goals, name)) return game.goals[name];
  const draws = game.outcomes.filter(isDraw).map((draw) => [draw, 1 / seated.length]);
  return { maximize: draws.length === 0 ? name : Object.fromEntries([[name, 1], ...draws]) };
}

/** Groups `seats`, which by default are all that are in the game, by their aims. */
export function teamsOf(game: Game, players: Aims, seated: readonly Seat[], seats = seated): Team[] {
  const teams = new Map<string, Team>();
  for (const seat of seats) {
    const goal = goalOfSeat(game, players, seat, seated);
    const aim = aimOf(game, goal);
    teams.set(aim, { goal, seats: [...(teams.get(aim)?.seats ?? []), seat] });
  }
  return [...teams.values()];
}

/** The same text for one aim, however it is written. */
function aimOf({ outcomes }: Game, goal: Goal): string {
  const sign = "maximize" in goal ? 1 : -1;
  const name = matchName(goalName(goal), outcomes);
  const scores = goalScores(goal) ?? (name === undefined ? undefined : { [name]: 1 });
  if (scores === undefined) return `${sign} ${goalName(goal)}`;
  return String(outcomes.map((outcome) => (Object.hasOwn(scores, outcome) ? sign * scores[outcome] : 0)));
}
