import { isNoAnswer } from "../base/error.js";
import { matchName } from "../base/names.js";
import { rejectStuckStart } from "../explore/stuck-start.js";
import { chooserFor, goalName, RANDOM } from "../game/players.js";
import { STEPS } from "../game/referee.js";
import { playBlock } from "../simulate/playouts.js";
import { solve } from "./exact.js";
import type { Question } from "./question.js";

/** Rejects a faulty first step and a misspelt goal, for a command that wouldn't meet them by solving or simulating. */
export function vetGame(question: Question): void {
  const { game, rules, players, budget, watch } = question;
  rejectStuckStart(game, rules);
  // Solving rejects a misspelt goal, but may be slow, so it waits for a reason to suspect one.
  if (!isGoalSeen(question)) solve({ game, rules, players, budget }, watch.onProgress);
}

/** Whether the goal is an outcome, or a measure that a few silent games report. */
function isGoalSeen({ game, rules, players }: Question): boolean {
  const isAmong = (names: readonly string[]): boolean => matchName(goalName(players.goal), names) !== undefined;
  if (isAmong([...game.outcomes, STEPS])) return true;
  const random = chooserFor(game, RANDOM);
  try {
    const sample = playBlock(game, rules, { player: random, rival: random }, { seed: 0, firstGame: 0, games: 20 });
    return sample !== undefined && isAmong([...sample.measures.keys(), ...sample.tallies.keys()]);
  } catch (error) {
    // Random play may never end a fight that a person would.
    if (isNoAnswer(error)) return false;
    throw error;
  }
}
