import { inspectorOf } from "../checks/inspector.js";
import { goalName } from "../game/goal.js";
import { resolveGoal } from "../game/players.js";
import { namesUpTo } from "./measures.js";
import type { Question } from "./question.js";

/** Rejects slips, leaks and a misspelt goal, for a command that wouldn't meet them by solving or simulating. */
export async function vetGame(question: Question): Promise<void> {
  const { game, players } = question;
  inspectorOf(game)?.vet(question);
  resolveGoal(game, players.goal, await namesUpTo([question], goalName(players.goal)));
}
