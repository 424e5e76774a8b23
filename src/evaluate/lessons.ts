// How much `learned` may practise, and how many games it is then measured on.
import type { Policy } from "../chain/policy.js";
import { LEARNED } from "../game/players.js";
import { FULL_EFFORT } from "../learn/learn.js";
import { SECOND } from "../learn/meter.js";
import type { Knowledge, Lesson } from "./job.js";
import { type Answer, DEFAULT_GAMES, type Question } from "./question.js";
import { simulatedAnswer } from "./sampling.js";

/** A search asks of many points. Most need only adjust what was learned at the last, which takes less still. */
const HURRIED_EFFORT = 2 * SECOND;
const EFFORT_TO_MEASURE = 7 * SECOND;
const FEWEST_GAMES = 1000;

/** Has each side that lacks a chooser learn to play. With a policy, `best` has one. */
export function lessonFor(question: Question, policy?: Policy): Promise<Lesson> {
  const { rules, seed, budget, carried, runner, watch } = question;
  // Every reply to the best mix is as good as another, so only an opponent that adapts teaches a player to mix.
  const isSecret = policy?.menus.some(({ player, rival }) => player.length > 0 && rival.length > 0);
  const players = isSecret ? { ...question.players, strategy: LEARNED, rival: LEARNED } : question.players;
  const effort = budget.quickWork === undefined ? FULL_EFFORT * (budget.share ?? 1) : HURRIED_EFFORT;
  return runner.run({ kind: "learn", rules, players, policy, seed, effort, start: carried?.learned }, watch);
}

/** The learned player looks ahead at every decision, so it is given fewer games than other strategies. */
export async function learnedAnswer(question: Question, knowledge: Knowledge & { lesson: Lesson }): Promise<Answer> {
  const { effortPerGame } = knowledge.lesson.learned;
  // What is carried from another point is adjusted with a quarter of the effort, and measured likewise.
  const effort = (EFFORT_TO_MEASURE * (question.budget.share ?? 1)) / (question.carried === undefined ? 1 : 4);
  const affordable = Number((effort / effortPerGame).toPrecision(1));
  const games = question.games ?? Math.min(DEFAULT_GAMES, Math.max(FEWEST_GAMES, affordable));
  const answer = await simulatedAnswer({ ...question, games }, knowledge);
  if (answer === undefined) throw new Error("The learned player left a decision unmade.");
  return { ...answer, lesson: knowledge.lesson };
}
