import { inspectorOf } from "../checks/inspector.js";
import { freshTrials, rejectLeak } from "../checks/leaks.js";
import { inPrivate } from "../checks/trial.js";
import type { Game } from "../game/define-game.js";
import { runGameCode } from "../game/game-fault.js";
import { goalName } from "../game/goal.js";
import { allAtRandom, namedSeats, resolveGoal } from "../game/players.js";
import { playOut, startFight } from "../game/referee.js";
import { GameRolls } from "../game/streams.js";
import { watcherOf } from "../load/copies.js";
import type { RuleValues } from "../rules/rule.js";
import { namesUpTo } from "./measures.js";
import type { Question } from "./question.js";

const TRIALS = 6;
const SURVEY_STEPS = 1000;

/** Rejects slips, leaks and a misspelt goal, for a command that wouldn't meet them by solving or simulating. */
export async function vetGame(question: Question): Promise<void> {
  const { game, players } = question;
  inspectorOf(game)?.vet(question);
  // Trials let a throw go, and leave it for the real work to meet.
  if (inspectorOf(game)) runGameCode(() => inPrivate(() => takeFirstStep(question)));
  // `play` uses this very copy, in which `setup` may have left something that the solver's copies would lack.
  if (watcherOf(game)?.suspects(true)) rejectLeak(question, freshTrials(question, TRIALS), false);
  for (const goal of [players.goal, ...Object.values(game.goals ?? {})])
    resolveGoal(game, goal, await namesUpTo([question], goalName(goal)));
}

/** The seats that `toMove()` names in a few random games. */
export function seatsNamed(game: Game, rules: RuleValues): string[] {
  const named: boolean[] = [];
  const play = (rolls: GameRolls): unknown =>
    playOut(game, startFight(game, rules, rolls.dice), allAtRandom(game), rolls, SURVEY_STEPS, undefined, named);
  for (let trial = 0; trial < TRIALS && namedSeats(game).length > 0; trial++)
    runGameCode(() => inPrivate(() => play(new GameRolls(0, trial))));
  return game.seatNames.filter((_, seat) => named[seat]);
}

function takeFirstStep({ game, rules }: Question): void {
  const rolls = new GameRolls(0, 0);
  playOut(game, startFight(game, rules, rolls.dice), allAtRandom(game), rolls, 1);
}
