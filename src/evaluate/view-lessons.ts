// `learned` in a game with a `view`: how it stands in for `best`, and how near to an equilibrium it has come.
import { isNoAnswer, type Notice, quote } from "../base/error.js";
import type { Policy } from "../chain/policy.js";
import { isLearned, isSaved, isWorkedOut, LEARNED, RANDOM, strategiesOf, withStrategy } from "../game/players.js";
import { skillOf, withSkill } from "../game/skill.js";
import type { Lesson } from "./job.js";
import { learnedAnswer, lessonFor } from "./lessons.js";
import type { Answer, Question } from "./question.js";

/** Of the effort that solving may take, so that a game which is far too large doesn't wait long to be told so. */
const SHARE_FOR_PROOF = 0.2;
const NO_PROOF = "There is no proof of how much a seat could gain by playing otherwise.";

/** The odds of `learned`, with its `gain` if that can be found. Any seat that plays `best` follows the policy. */
export async function provedAnswer(question: Question, policy?: Policy): Promise<Answer> {
  const { rules, players, runner, watch } = question;
  // Every reply to the best mix is as good as another, so those seats learn too, and give it practice against change.
  const lesson = await lessonFor(question);
  const answer = await learnedAnswer(question, { policy, lesson });
  if (question.budget.quickWork !== undefined) return answer;
  const budget = { ...question.budget, share: (question.budget.share ?? 1) * SHARE_FOR_PROOF };
  const { gain } = await runner.run({ kind: "gain", rules, players, budget, lesson, policy }, watch);
  if (gain !== undefined) return { ...answer, report: { ...answer.report, gain } };
  return { ...answer, notices: [...answer.notices, { message: NO_PROOF }] };
}

/** A game's own strategies can read every field, so only `learned` may stand in for `best`, or else `random`. */
export async function viewStandIn(
  question: Question,
  evaluate: (question: Question) => Promise<Answer>,
): Promise<Answer> {
  const { game, players, method } = question;
  const notices: Notice[] = [];
  let lesson: Lesson | undefined;
  try {
    if (method !== "glance" && isLearned(game, LEARNED)) lesson = await lessonFor(question);
  } catch (error) {
    if (!isNoAnswer(error)) throw error;
    notices.push({ message: `The game can't be learned. ${error.message}`, trace: error.trace });
  }
  const standIns = strategiesOf(game, players).reduce((seated, name, seat) => {
    const standIn = lesson === undefined ? RANDOM : withSkill(LEARNED, skillOf(name));
    return withStrategy(game, seated, seat, isWorkedOut(game, name) && !isSaved(game, name) ? standIn : name);
  }, players);
  const asked = { ...question, players: standIns };
  const answer = await (lesson ? learnedAnswer(asked, { lesson }) : evaluate(asked));
  const message = lesson
    ? `The best play is out of reach, so this is for ${quote(LEARNED)}, which uses only what each seat has seen. ${NO_PROOF}`
    : `The best play is out of reach, so this is for ${quote(RANDOM)}. The best play may do much better.`;
  return {
    ...answer,
    report: { ...answer.report, standsIn: true },
    notices: [...notices, ...answer.notices, { message }],
  };
}
