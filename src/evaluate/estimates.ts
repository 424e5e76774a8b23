import { evaluate } from "./evaluate.js";
import { type Answer, DEFAULT_GAMES, type Question } from "./question.js";

const FIRST_GAMES = 10;

/**
 * Ever larger simulations, each of twice the games, for showing while the real answer is on its way. Nothing is
 * solved, so another strategy stands in for `best`, under its own name.
 */
export async function* estimates(question: Question): AsyncGenerator<Answer> {
  const most = question.games ?? DEFAULT_GAMES;
  for (let games = FIRST_GAMES; ; games *= 2) {
    yield await evaluate({ ...question, method: "glance", games: Math.min(games, most) });
    if (games >= most) return;
  }
}
