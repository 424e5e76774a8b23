// The one order of fallbacks: solve, else simulate, and where `best` is out of reach, have the strongest other
// strategy stand in. Each step down leaves a notice that says why.
import { FairfightError, isNoAnswer, type Notice } from "../base/error.js";
import type { Solved } from "./exact.js";
import { bestOfNamed } from "./named-strategies.js";
import type { Answer, Question } from "./question.js";
import { simulatedAnswer } from "./sampling.js";

/** The best answer that the question's method allows. */
export async function evaluate(question: Question): Promise<Answer> {
  const { method } = question;
  if (method === "simulation" || method === "glance")
    return (await simulatedAnswer(question)) ?? simulateBest(question);

  const { report, looseReport, notices, rulesRead } = await solved(question);
  if (report !== undefined) return { report, notices, rulesRead };
  const bounds = looseReport && { report: looseReport, notices };
  if (method === "exact") return bounds ?? Promise.reject(noExactAnswer(notices));

  const retry = question.budget.quickWork === undefined ? undefined : () => evaluate(unhurried(question));
  try {
    const simulated = await simulatedAnswer(question);
    if (simulated !== undefined) return { ...simulated, notices: [...notices, ...simulated.notices] };
  } catch (error) {
    // A fight that can go on for ever can't be simulated, so wide bounds or more patience are all there is.
    const lastResort = isNoAnswer(error) ? (retry?.() ?? bounds) : undefined;
    return lastResort ?? Promise.reject(error);
  }
  return retry?.() ?? standIn(question, notices, bounds);
}

/** Has the exact engine try the question. With `wantsPolicy`, it hands back the best play too. */
export function solved(
  { rules, players, budget, show, runner, watch }: Question,
  wantsPolicy = false,
): Promise<Solved> {
  return runner.run({ kind: "solve", rules, players, budget, show, wantsPolicy }, watch);
}

/** `best` has decisions to make, which must be solved before they can be played. */
async function simulateBest(question: Question): Promise<Answer> {
  if (question.method === "glance") return standIn(question, []);
  const { policy, notices } = await solved({ ...unhurried(question), show: [] }, true);
  const simulated = policy && (await simulatedAnswer(question, { policy }));
  return simulated ? { ...simulated, notices: [...notices, ...simulated.notices] } : standIn(question, notices);
}

async function standIn(question: Question, causes: Notice[], bounds?: Answer): Promise<Answer> {
  try {
    return await bestOfNamed(question, causes, evaluate);
  } catch (error) {
    if (isNoAnswer(error) && bounds !== undefined) return bounds;
    throw error;
  }
}

function unhurried(question: Question): Question {
  return { ...question, budget: { ...question.budget, quickWork: undefined } };
}

function noExactAnswer(notices: readonly Notice[]): FairfightError {
  const message = notices.map((notice) => notice.message).join("\n");
  return new FairfightError(message, { kind: "no-answer", trace: notices.findLast((notice) => notice.trace)?.trace });
}
