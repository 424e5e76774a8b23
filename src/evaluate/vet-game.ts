import { inspectorOf } from "../checks/inspector.js";
import { freshTrials, rejectLeak } from "../checks/leaks.js";
import { inPrivate } from "../checks/trial.js";
import { runGameCode } from "../game/game-fault.js";
import { goalName } from "../game/goal.js";
import { allAtRandom, resolveGoal } from "../game/players.js";
import { playOut, startFight } from "../game/referee.js";
import { GameRolls } from "../game/streams.js";
import { watcherOf } from "../load/copies.js";
import { namesUpTo } from "./measures.js";
import type { Question } from "./question.js";

const TRIALS = 6;

/** Rejects slips, leaks and a misspelt goal, for a command that wouldn't meet them by solving or simulating. */
export async function vetGame(question: Question): Promise<void> {
  const { game, players } = question;
  inspectorOf(game)?.vet(question);
  // Trials let a throw go, and leave it for the real work to meet.
  if (inspectorOf(game)) runGameCode(() => inPrivate(() => takeFirstStep(question)));
  // `play` uses this very copy, in which `setup` may have left something that the solver's copies would lack.
  if (watcherOf(game)?.suspects(true)) rejectLeak(question, freshTrials(question, TRIALS), false);
  resolveGoal(game, players.goal, await namesUpTo([question], goalName(players.goal)));
}

function takeFirstStep({ game, rules }: Question): void {
  const rolls = new GameRolls(0, 0);
  playOut(game, startFight(game, rules, rolls.dice), allAtRandom(game), rolls, 1);
}
