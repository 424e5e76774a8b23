import { highest } from "../base/collections.js";
import { type FairfightError, isNoAnswer, type Notice, quote } from "../base/error.js";
import { RIVAL } from "../game/decision.js";
import { type Goal, goalName } from "../game/goal.js";
import {
  BEST,
  hasView,
  isLearned,
  LEARNED,
  RANDOM,
  resolveGoal,
  seatsThatChoose,
  strategiesOf,
} from "../game/players.js";
import type { Report } from "../game/report.js";
import { baseOf, skillOf, withSkill } from "../game/skill.js";
import type { Lesson } from "./job.js";
import { learnedAnswer, lessonFor } from "./lessons.js";
import type { Answer, Question } from "./question.js";
import { viewStandIn } from "./view-lessons.js";

type Evaluate = (question: Question) => Promise<Answer>;

/**
 * Stands in for `best` when it is out of reach: measures `learned` and each of the game's own strategies, against
 * each for the rival, and answers for the one whose worst result is best. At a glance there is no time to learn.
 */
export async function strongestStandIn(question: Question, evaluate: Evaluate): Promise<Answer> {
  const { game, rules, players } = question;
  if (hasView(game, rules)) return viewStandIn(question, evaluate);
  const { lesson, notices } = await tryToLearn(question);
  const own = Object.keys(game.strategies);
  const others = [...new Set([...own, ...(lesson ? [LEARNED] : [])])];
  const [strategies, rivals] = strategiesOf(game, players).map((name) => {
    const needsStandIn = baseOf(name) === BEST || (isLearned(game, name) && lesson === undefined);
    if (!needsStandIn) return [name];
    return others.length > 0 ? others.map((other) => withSkill(other, skillOf(name))) : [RANDOM];
  });
  // Between them they get half the effort of one answer.
  const pairs = strategies.length * (seatsThatChoose(game).includes(RIVAL) ? rivals.length : 1);
  const budget = { ...question.budget, share: (question.budget.share ?? 1) / (2 * pairs) };
  let failure: FairfightError | undefined;
  const measure = async (strategy: string, rival: string): Promise<Answer | undefined> => {
    const one = { ...question, players: { ...players, strategy, rival } };
    const learns = lesson !== undefined && [strategy, rival].some((name) => isLearned(game, name));
    try {
      return await (learns ? learnedAnswer(one, { lesson }) : evaluate({ ...one, budget }));
    } catch (error) {
      if (!isNoAnswer(error)) throw error;
      failure = error;
      notices.push({ message: `The strategy ${quote(strategy)} couldn't be measured. ${error.message}` });
      return undefined;
    }
  };

  const worstCases: Answer[] = [];
  for (const strategy of strategies) {
    const replies: Answer[] = [];
    for (const rival of rivals) {
      const reply = await measure(strategy, rival);
      if (reply !== undefined) replies.push(reply);
      if (reply !== undefined && reply.report.rival === undefined) break;
    }
    if (replies.length > 0) worstCases.push(highest(replies, ({ report }) => -worth(question, report)));
  }
  if (worstCases.length === 0) throw failure;
  const strongest = highest(worstCases, ({ report }) => worth(question, report));
  const { report } = strongest;
  return {
    ...strongest,
    report: { ...report, goal: goalOf(question, report), standsIn: true },
    notices: [...notices, ...strongest.notices, { message: describeStandIn(report, others) }],
    lesson,
  };
}

async function tryToLearn(question: Question): Promise<{ lesson?: Lesson; notices: Notice[] }> {
  if (question.method === "glance" || !isLearned(question.game, LEARNED)) return { notices: [] };
  try {
    return { lesson: await lessonFor(question), notices: [] };
  } catch (error) {
    if (!isNoAnswer(error)) throw error;
    return { notices: [{ message: `The game can't be learned. ${error.message}`, trace: error.trace }] };
  }
}

function describeStandIn({ strategy, rival }: Report, candidates: readonly string[]): string {
  const names = [strategy, rival].filter((name) => name !== undefined).map(quote);
  const standing = candidates.length > 1 ? `, the strongest of ${candidates.join(", ")}` : "";
  return `The best play is out of reach, so this is for ${names.join(" against ")}${standing}. The best play may do better.`;
}

function goalOf({ game, players }: Question, { measures }: Report): Goal {
  return resolveGoal(game, players.goal, Object.keys(measures));
}

/** How well a report does by the goal, for the player. */
function worth(question: Question, report: Report): number {
  const goal = goalOf(question, report);
  const name = goalName(goal);
  const sign = "maximize" in goal ? 1 : -1;
  if (Object.hasOwn(report.outcomes, name)) return sign * report.outcomes[name].probability;
  // A measure counts only for strategies that end the fight.
  const { mean } = report.measures[name];
  return mean === null || report.endless > 0 ? Number.NEGATIVE_INFINITY : sign * mean;
}
