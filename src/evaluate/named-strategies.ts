import { type Notice, quote } from "../base/error.js";
import { type Goal, goalName } from "../game/goal.js";
import { BEST, RANDOM, resolveGoal } from "../game/players.js";
import type { Report } from "../game/report.js";
import type { Answer, Question } from "./question.js";

/**
 * Stands in for `best` when it is out of reach: measures each of the game's own strategies, against each
 * for the rival, and answers for the one whose worst result is best. `causes` say why `best` failed.
 */
export async function bestOfNamed(
  question: Question,
  causes: Notice[],
  measure: (question: Question) => Promise<Answer>,
): Promise<Answer> {
  const { game, players } = question;
  const own = Object.keys(game.strategies);
  const standIns = (name: string): string[] => (name !== BEST ? [name] : own.length > 0 ? own : [RANDOM]);

  const pairs = standIns(players.strategy).length * standIns(players.rival).length;
  const budget = { ...question.budget, share: (question.budget.share ?? 1) / Math.sqrt(4 * pairs) };

  const worstCases: Answer[] = [];
  for (const strategy of standIns(players.strategy)) {
    const replies: Answer[] = [];
    for (const rival of standIns(players.rival)) {
      const reply = await measure({ ...question, budget, players: { ...players, strategy, rival } });
      replies.push(reply);
      if (reply.report.rival === undefined) break;
    }
    worstCases.push(replies.reduce((worst, next) => (score(next.report) < score(worst.report) ? next : worst)));
  }
  const { report, notices, logs } = worstCases.reduce((best, next) =>
    score(next.report) > score(best.report) ? next : best,
  );

  const names = [report.strategy, report.rival].filter((name) => name !== undefined).map(quote);
  const standing =
    own.length > 0 ? "the best of the game's own strategies" : "as the game has no strategies of its own";
  const message = `The best play is out of reach, so this is for ${names.join(" against ")}, ${standing}.`;
  // A stand-in that is too large in its turn has the same causes, in other figures.
  const news = report.method === "simulation" ? [] : notices;
  return {
    report: { ...report, goal: goalOf(report), standsIn: true },
    notices: [...causes, ...news, { message }],
    logs,
  };

  function goalOf({ measures }: Report): Goal {
    return resolveGoal(game, players.goal, Object.keys(measures));
  }

  function score(candidate: Report): number {
    const goal = goalOf(candidate);
    const name = goalName(goal);
    const sign = "maximize" in goal ? 1 : -1;
    if (game.outcomes.includes(name)) return sign * candidate.outcomes[name].probability;
    // A measure counts only for strategies that end the fight.
    const { mean } = candidate.measures[name];
    return mean === null || candidate.endless > 0 ? Number.NEGATIVE_INFINITY : sign * mean;
  }
}
